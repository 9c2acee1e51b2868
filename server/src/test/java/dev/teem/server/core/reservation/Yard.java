package dev.teem.server.core.reservation;

import dev.teem.content.Archetype;
import dev.teem.content.Range;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Appearance;
import dev.teem.server.core.entity.Departure;
import dev.teem.server.core.entity.Directory;
import dev.teem.server.core.entity.Entities;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.entity.Tenure;
import java.util.ArrayList;
import java.util.List;

/** Runs one space's entities and reservation table without the rest of the world, tick by tick. */
final class Yard {
    static final int TICK_RATE = 20;

    final Clock clock = new Clock(TICK_RATE, 0, 0);
    final Directory directory = new Directory();
    final Entities entities = new Entities("yard", clock, directory, event -> {});
    final ReservationCounts counts = new ReservationCounts();
    final List<ClaimLost> losses = new ArrayList<>();
    final Reservations table = new Reservations(clock, entities, counts, event -> losses.add((ClaimLost) event));
    private long nextId = 1;

    long pet() {
        return creature(nextId++, 1);
    }

    long beast(int reservable) {
        return creature(nextId++, reservable);
    }

    long creature(long id, int reservable) {
        var archetype = new Archetype(
                "dog",
                null,
                0.6,
                0.8,
                10,
                4,
                1,
                16,
                "still",
                new Range(1, 2),
                8,
                reservable,
                null,
                "fetch",
                100,
                List.of(),
                List.of());
        var creature = Entity.creature(id, archetype, "", Tenure.PLACED, somewhere());
        entities.setHealth(creature, 10);
        entities.add(creature, Appearance.PLACED);
        return id;
    }

    ClaimKey bone() {
        var drop = Entity.drop(nextId++, "bone", 1, somewhere());
        entities.add(drop, Appearance.DROPPED);
        return ClaimKey.whole(drop.id());
    }

    Path somewhere() {
        return Path.standing(new Position(0, 0, 0), clock.now(), 0, 0);
    }

    void kill(long id) {
        entities.setHealth(entities.find(id), 0);
        table.noteDeath(entities.find(id));
    }

    void remove(long id) {
        var entity = entities.find(id);
        entities.remove(entity, Departure.REMOVED);
        table.noteRemoval(entity);
    }

    Request claim(long holder, ClaimKey key, int score) {
        return table.post(Action.CLAIM, holder, key, score, 0);
    }

    /** Posts one request, runs the tick that resolves it and returns its outcome. */
    Outcome settle(Action action, long holder, ClaimKey key, int ttlTicks) {
        var request = table.post(action, holder, key, 0, ttlTicks);
        run(1);
        return request.outcome();
    }

    Outcome ask(long holder, ClaimKey key) {
        return settle(Action.CLAIM, holder, key, 0);
    }

    void run(int ticks) {
        for (int i = 0; i < ticks; i++) {
            clock.advance();
            table.resolve();
        }
    }
}
