package dev.teem.server.core.behavior.threat;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.behavior.perception.Perception;
import dev.teem.server.core.combat.Combat;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityChange;
import dev.teem.server.core.entity.EntityStore;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the {@link ThreatTable}s of one space's creatures up to date with every hit, and lets a creature with
 * {@code assist} call its faction into its fight. Only a creature whose behavior has an attack goal gets a table, and
 * only while it has threat. Threat is not saved.
 */
public final class ThreatSystem {
    /** The name of the goal that acts on threat. */
    public static final String ATTACK_GOAL = "attack";

    /** A creature calls for help at most this often, unless the call is about a blow that killed it. */
    private static final double CALL_INTERVAL_SECONDS = 2;

    private final Clock clock;
    private final EntityStore entities;
    private final Combat combat;
    private final Perception perception;
    private final EvadeCount evadeCount;
    private final Long2ObjectOpenHashMap<ThreatTable> tables = new Long2ObjectOpenHashMap<>(2);
    private final Long2LongOpenHashMap nextCallTicks = new Long2LongOpenHashMap(2);
    /** When each player last died. A player revives as the same entity, and must not get their old threat back. */
    private final Long2LongOpenHashMap deathTicks = new Long2LongOpenHashMap(2);

    public ThreatSystem(
            Clock clock, EntityStore entities, Combat combat, Perception perception, EvadeCount evadeCount) {
        this.clock = clock;
        this.entities = entities;
        this.combat = combat;
        this.perception = perception;
        this.evadeCount = evadeCount;
        deathTicks.defaultReturnValue(Clock.LONG_AGO);
    }

    public void onHit(Hit hit) {
        var victim = hit.victim();
        if (hit.fatal() && victim.isPlayer()) {
            deathTicks.put(victim.id(), clock.now());
        }
        var attacker = entities.find(hit.attacker());
        if (attacker == null || attacker == victim || !attacker.isAlive()) {
            return;
        }
        if (victim.isCreature()) {
            if (!hit.fatal() && takesThreat(victim, attacker)) {
                openTable(victim).onStruckBy(attacker, hit.amount());
            }
            callForHelp(victim, attacker);
        }
        if (attacker.isCreature() && !hit.fatal()) {
            var table = tableOf(attacker);
            if (table != null) {
                table.onStruck(victim);
            }
            callForHelp(attacker, victim);
        }
    }

    private void callForHelp(Entity caller, Entity enemy) {
        double assist = caller.archetype().combat().assist();
        if (assist == 0 || (caller.isAlive() && clock.now() < nextCallTicks.get(caller.id()))) {
            return;
        }
        nextCallTicks.put(caller.id(), clock.now() + clock.secondsToTicks(CALL_INTERVAL_SECONDS));
        perception.callAllies(
                caller,
                assist,
                ally -> enemy.isAlive()
                        && takesThreat(ally, enemy)
                        && openTable(ally).joinAgainst(enemy));
    }

    private boolean takesThreat(Entity creature, Entity enemy) {
        return hasAttackGoal(creature) && !combat.isEvading(creature) && combat.mayAttack(creature, enemy);
    }

    private static boolean hasAttackGoal(Entity creature) {
        for (var goal : creature.behavior().goals()) {
            if (goal.type().name().equals(ATTACK_GOAL)) {
                return true;
            }
        }
        return false;
    }

    private ThreatTable openTable(Entity creature) {
        var table = tables.computeIfAbsent(creature.id(), (long unused) -> new ThreatTable(clock));
        table.removeIf(this::isGone);
        return table;
    }

    private boolean isGone(ThreatTable.Entry entry) {
        var entity = entry.entity;
        return !entity.isAlive()
                || !entity.isInWorld()
                || (entity.isPlayer() && deathTicks.get(entity.id()) >= entry.lastBlowTick);
    }

    /** Returns a creature's table, or null if it has no threat. */
    public @Nullable ThreatTable tableOf(Entity creature) {
        return tables.get(creature.id());
    }

    /** Reads a creature's table, for a {@code Prefetcher}. The result has no meaning. */
    public long prefetch(Entity creature) {
        var table = tables.isEmpty() ? null : tableOf(creature);
        return table == null ? 0 : table.prefetch();
    }

    /** Returns whom a creature should attack by its threat, or null if all its threat has ended. */
    public @Nullable Entity selectTarget(Entity creature) {
        var table = tableOf(creature);
        if (table == null) {
            return null;
        }
        var target = table.selectTarget(creature, entry -> isGone(entry) || !combat.mayAttack(creature, entry.entity));
        if (table.isEmpty()) {
            tables.remove(creature.id());
        }
        return target;
    }

    /** Drops the threat of a creature that begins to evade. */
    public void onEvade(Entity creature) {
        tables.remove(creature.id());
        evadeCount.add();
    }

    /** Forgets the entities that have left the world in this tick, and the creatures that have died. */
    public void onChanges(List<EntityChange> changes) {
        if (tables.isEmpty() && nextCallTicks.isEmpty() && deathTicks.isEmpty()) {
            return;
        }
        for (var change : changes) {
            var entity = change.entity();
            if (!entity.isInWorld() || (entity.isCreature() && !entity.isAlive())) {
                tables.remove(entity.id());
                nextCallTicks.remove(entity.id());
                deathTicks.remove(entity.id());
            }
        }
    }

    /** Lists a creature's threat for an operator, highest first, or returns "" if it has none. */
    public String describe(Entity creature) {
        var table = tableOf(creature);
        return table == null ? "" : table.describe(this::isGone);
    }
}
