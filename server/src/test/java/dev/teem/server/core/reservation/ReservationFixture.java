package dev.teem.server.core.reservation;

import dev.teem.server.core.TestArchetypes;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.AppearCause;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.entity.SpawnPolicy;
import dev.teem.server.core.entity.VanishCause;
import java.util.ArrayList;
import java.util.List;

/** Runs one space's entities and reservation table without the rest of the world, tick by tick. */
final class ReservationFixture {
    static final int TICK_RATE = 20;

    final Clock clock = new Clock(TICK_RATE, 0, 0);
    final EntityStore entities = new EntityStore("yard", clock, EntityStore.Listener.NONE, event -> {});
    final ReservationCounts counts = new ReservationCounts();
    final List<ClaimLost> losses = new ArrayList<>();
    final Reservations table =
            new Reservations(clock, entities, (target, holder) -> true, counts, event -> losses.add((ClaimLost) event));
    private long nextId = 1;

    long pet() {
        return creature(nextId++, 1);
    }

    long reservableCreature(int reservable) {
        return creature(nextId++, reservable);
    }

    long creature(long id, int reservable) {
        var archetype = TestArchetypes.of(
                "dog", "size: {width: 0.6, height: 0.8}, speed: 4, behavior: still, reservable: " + reservable);
        var creature = Entity.creature(id, archetype, "", SpawnPolicy.PLACED, standingAtOrigin());
        entities.setHealth(creature, 10);
        entities.add(creature, AppearCause.PLACED);
        return id;
    }

    ClaimKey bone() {
        var drop = Entity.drop(nextId++, "bone", 1, standingAtOrigin());
        entities.add(drop, AppearCause.DROPPED);
        return ClaimKey.whole(drop.id());
    }

    Path standingAtOrigin() {
        return Path.standing(new Position(0, 0, 0), clock.now(), 0, 0);
    }

    void kill(long id) {
        entities.setHealth(entities.find(id), 0);
        table.onDeath(entities.find(id));
    }

    void remove(long id) {
        var entity = entities.find(id);
        entities.remove(entity, VanishCause.REMOVED);
        table.onRemoval(entity);
    }

    ClaimRequest claim(long holder, ClaimKey key, int score) {
        return table.post(ClaimAction.CLAIM, holder, key, score, 0);
    }

    /** Posts one request, runs the tick that resolves it and returns its outcome. */
    Outcome postAndResolve(ClaimAction action, long holder, ClaimKey key, int ttlTicks) {
        var request = table.post(action, holder, key, 0, ttlTicks);
        run(1);
        return request.outcome();
    }

    Outcome claimAndResolve(long holder, ClaimKey key) {
        return postAndResolve(ClaimAction.CLAIM, holder, key, 0);
    }

    void run(int ticks) {
        for (int i = 0; i < ticks; i++) {
            clock.advance();
            table.resolve();
        }
    }
}
