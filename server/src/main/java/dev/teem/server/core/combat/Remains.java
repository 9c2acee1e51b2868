package dev.teem.server.core.combat;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Dice;
import dev.teem.server.core.base.TickQueue;
import dev.teem.server.core.entity.Appearance;
import dev.teem.server.core.entity.Departure;
import dev.teem.server.core.entity.Entities;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityLimit;
import dev.teem.server.core.entity.Flush;
import dev.teem.server.core.inventory.Drops;

/** Drops the loot of creatures that die, and removes corpses and drops when their time is up. */
public final class Remains {
    private final Clock clock;
    private final long seed;
    private final Entities entities;
    private final EntityLimit limit;
    private final Drops drops;
    private final Flush flush;
    private final TickQueue<Entity> corpses = TickQueue.keeping((corpse, tick) -> !corpse.isGone());

    public Remains(Clock clock, long seed, Entities entities, EntityLimit limit, Drops drops, Flush flush) {
        this.clock = clock;
        this.seed = seed;
        this.entities = entities;
        this.limit = limit;
        this.drops = drops;
        this.flush = flush;
    }

    void leave(Entity creature) {
        corpses.add(clock.now() + creature.archetype().corpseTicks(), creature);
        var dice = new Dice(seed, "drops", creature.id(), clock.now());
        for (var loot : creature.archetype().drops()) {
            int count = dice.chance(loot.chance()) ? dice.roll(loot.count()) : 0;
            if (count > 0 && limit.room() > 0) {
                limit.take();
                var drop = drops.make(loot.item(), count, entities.positionOf(creature), loot.lifetimeTicks());
                flush.create(drop, Appearance.DROPPED);
            }
        }
    }

    public void decayDue() {
        for (Entity corpse; (corpse = corpses.poll(clock.now())) != null; ) {
            if (corpse.exists()) {
                flush.remove(corpse, Departure.DECAYED);
            }
        }
        drops.decayDue();
    }

    public boolean hasCorpses() {
        return !corpses.isEmpty();
    }
}
