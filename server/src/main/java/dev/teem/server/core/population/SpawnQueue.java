package dev.teem.server.core.population;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Dice;
import dev.teem.server.core.base.Ids;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.combat.Vitals;
import dev.teem.server.core.entity.Appearance;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Flush;
import dev.teem.server.core.entity.Home;
import dev.teem.server.core.entity.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Holds one space's planned spawns and creates them at a limited rate per tick. Herds are ordered by the tick on which
 * they were queued, then by spawn source id, then by insertion. A herd that has waited is validated again before it
 * spawns.
 */
final class SpawnQueue {
    private record Entry(Herd herd, long breeder, long order) {}

    private final long seed;
    private final Clock clock;
    private final Ids ids;
    private final Ecology ecology;
    private final Census census;
    private final Scout scout;
    private final Witnesses witnesses;
    private final Vitals vitals;
    private final Flush flush;
    private final PriorityQueue<Entry> entries = new PriorityQueue<>(
            1,
            Comparator.<Entry>comparingLong(entry -> entry.herd.queuedTick())
                    .thenComparingLong(Entry::breeder)
                    .thenComparingLong(Entry::order));
    private long asked;
    private int size;

    SpawnQueue(Habitat habitat, Census census, Scout scout, Witnesses witnesses) {
        this.seed = habitat.seed();
        this.clock = habitat.clock();
        this.ids = habitat.ids();
        this.ecology = habitat.ecology();
        this.vitals = habitat.vitals();
        this.flush = habitat.flush();
        this.census = census;
        this.scout = scout;
        this.witnesses = witnesses;
    }

    void add(Herd herd) {
        entries.add(new Entry(herd, herd.call().lot().breeder.id(), asked++));
        size += herd.members().size();
    }

    /**
     * Spawns up to {@code quota} creatures, which enter the world at the end of this tick. A herd is never split, so a
     * herd larger than a whole tick's limit spawns on a tick of its own.
     */
    List<Origin> drain(int quota) {
        var made = new ArrayList<Origin>(0);
        while (!entries.isEmpty() && mayLeave(entries.element().herd, quota - made.size())) {
            var herd = take();
            var members = herd.queuedTick() == clock.now() ? herd.members() : recheck(herd);
            if (members.size() < herd.minimum()) {
                members.forEach(member -> discard(herd, member, Rejection.HERD));
            } else {
                members.forEach(member -> made.add(make(herd, member)));
            }
        }
        return made;
    }

    private boolean mayLeave(Herd herd, int quotaLeft) {
        int count = herd.members().size();
        boolean fits = count <= quotaLeft
                || (quotaLeft > 0 && quotaLeft == census.caps().spawnsPerTick());
        return fits && (herd.queuedTick() == clock.now() || scout.hasBudgetFor(count));
    }

    private Herd take() {
        var herd = entries.remove().herd;
        size -= herd.members().size();
        return herd;
    }

    private List<Herd.Member> recheck(Herd herd) {
        var passed = new ArrayList<Herd.Member>();
        for (var member : herd.members()) {
            var rejection = scout.inspect(herd.call(), herd.rule(), member.cell());
            if (rejection == null
                    && witnesses.wouldSee(Entity.sizeOf(member.archetype()), Position.floorOf(member.cell()))) {
                rejection = Rejection.IN_VIEW;
            }
            if (rejection == null) {
                passed.add(member);
            } else {
                discard(herd, member, rejection);
            }
        }
        return passed;
    }

    /** Discards the queued herds whose request matches the predicate. */
    void withdraw(Predicate<Call> unwanted) {
        if (entries.stream().noneMatch(entry -> unwanted.test(entry.herd.call()))) {
            return;
        }
        var kept = new ArrayList<Entry>();
        while (!entries.isEmpty()) {
            var entry = entries.remove();
            if (unwanted.test(entry.herd.call())) {
                size -= entry.herd.members().size();
                entry.herd.members().forEach(member -> discard(entry.herd, member, Rejection.WITHDRAWN));
            } else {
                kept.add(entry);
            }
        }
        entries.addAll(kept);
    }

    private void discard(Herd herd, Herd.Member member, Rejection rejection) {
        census.cancel(member.ticket());
        ecology.countRejection(rejection);
        herd.call()
                .lot()
                .breeder
                .ledger()
                .noteDiscard(clock.now(), member.cell(), Reason.of(rejection), clock.now() - herd.queuedTick());
    }

    private Origin make(Herd herd, Herd.Member member) {
        var call = herd.call();
        long id = ids.next();
        float yaw = new Dice(seed, "facing", id, clock.now()).between(-180, 179);
        var path = Path.standing(Position.floorOf(member.cell()), clock.now(), yaw, 0);
        var creature = Entity.creature(id, member.archetype(), member.variant(), call.tenure(), path);
        creature.setHome(new Home(member.cell(), (int) Math.min(Home.NO_LEASH, call.leash())));
        vitals.quicken(creature);
        flush.create(creature, Appearance.SPAWNED);
        ecology.countSpawn(call.tenure());
        call.lot()
                .breeder
                .ledger()
                .noteSpawn(clock.now(), id, herd.rule(), member.cell(), clock.now() - herd.queuedTick());
        return census.fulfil(member.ticket(), creature);
    }

    Stream<Herd.Member> members() {
        return entries.stream().flatMap(entry -> entry.herd.members().stream());
    }

    /** Returns how many creatures are queued. */
    int size() {
        return size;
    }
}
