package dev.teem.server.core.combat;

import dev.teem.content.Plural;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.ContentHolder;
import dev.teem.server.core.base.DirtyTracker;
import dev.teem.server.core.base.Event;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityKind;
import dev.teem.server.core.entity.EntityStore;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Resolves the attacks of one space: checks reach, cooldown and PvP rules, applies damage, and handles deaths. */
public final class Combat {
    /** How long an entity counts as in combat after it deals or takes a hit. */
    public static final int IN_COMBAT_SECONDS = 10;

    private final Clock clock;
    private final ContentHolder contentHolder;
    private final DirtyTracker dirtyTracker;
    private final EntityStore entities;
    private final Reach reach;
    private final CorpsesAndLoot corpsesAndLoot;
    private final Consumer<Event> hosts;
    private final ArrayDeque<PendingAttack> attacks = new ArrayDeque<>(1);
    private final Long2LongOpenHashMap readyTicks = new Long2LongOpenHashMap(2);

    /** Expired cooldowns are next removed when {@link #readyTicks} reaches this size. */
    private int sweepSize;

    public Combat(
            Clock clock,
            ContentHolder contentHolder,
            DirtyTracker dirtyTracker,
            EntityStore entities,
            Reach reach,
            CorpsesAndLoot corpsesAndLoot,
            Consumer<Event> hosts) {
        this.clock = clock;
        this.contentHolder = contentHolder;
        this.dirtyTracker = dirtyTracker;
        this.entities = entities;
        this.reach = reach;
        this.corpsesAndLoot = corpsesAndLoot;
        this.hosts = hosts;
    }

    public static boolean isInCombat(Entity entity, Clock clock) {
        return !clock.hasPassed(entity.lastCombatTick(), IN_COMBAT_SECONDS);
    }

    /** Queues an attack for the next combat step. */
    public PendingAttack attack(Entity attacker, Entity target) {
        var attack = new PendingAttack(attacker, target);
        attacks.add(attack);
        return attack;
    }

    /** Resolves the queued attacks in order, and returns the hits. */
    public List<Hit> resolve() {
        if (attacks.isEmpty()) {
            return List.of();
        }
        var hits = new ArrayList<Hit>();
        for (PendingAttack attack; (attack = attacks.poll()) != null; ) {
            var attacker = attack.attacker;
            attack.refusal = refusalOf(attacker, attack.target);
            if (attack.refusal == null) {
                readyTicks.put(attacker.id(), clock.now() + attacker.stats().attackCooldownTicks());
                var hit = applyDamage(attack.target, attacker.stats().damage(), attacker.id());
                attack.changedSavedState = hit.fatal() || attack.target.isSaved();
                hits.add(hit);
            }
        }
        return hits;
    }

    private @Nullable Refusal refusalOf(Entity attacker, Entity target) {
        if (!attacker.isAlive() || !attacker.isInWorld()) {
            return Refusal.refused("The dead cannot attack.");
        } else if (!target.isInWorld()) {
            return Refusal.notFound("The " + target + " is gone.");
        } else if (target == attacker || target.kind() == EntityKind.DROP) {
            return Refusal.refused("The " + target + " cannot be attacked.");
        } else if (!target.isAlive()) {
            return Refusal.refused("The " + target + " is dead.");
        } else if (attacker.isPlayer() && !contentHolder.players().pvp() && belongsToAnother(target, attacker)) {
            return Refusal.refused("Without pvp, players cannot attack each other or each other's pets.");
        } else if (isProtected(attacker, target)) {
            return protectionRefusal();
        } else if (!isReady(attacker)) {
            long left = readyTicks.get(attacker.id()) - clock.now();
            return Refusal.refused("The attack's cooldown has " + Plural.count(left, "tick") + " left.");
        } else if (!reach.reaches(attacker, target)) {
            return Reach.tooFar(attacker, target);
        } else if (!reach.hasClearLine(attacker, target)) {
            return Refusal.refused("There is no clear line to the " + target + ".");
        }
        boolean saves = target.isSaved() || wouldKill(target, attacker.stats().damage());
        return attacker.isPlayer() && saves ? dirtyTracker.saveRefusal() : null;
    }

    private static boolean belongsToAnother(Entity target, Entity player) {
        return target.isPlayer() || (target.owner() != 0 && target.owner() != player.id());
    }

    /**
     * Returns whether a creature is a pet that must not attack this player. A pet never attacks its owner, or anyone
     * its owner may not attack.
     */
    public boolean petMustSpare(Entity creature, Entity player) {
        if (creature.owner() == 0) {
            return false;
        }
        var owner = entities.find(creature.owner());
        return owner == null || owner == player || !contentHolder.players().pvp() || isProtected(owner, player);
    }

    /**
     * Returns whether starter protection forbids an attack: both entities are players, and at least one is protected.
     */
    public boolean isProtected(Entity attacker, Entity target) {
        return attacker.isPlayer()
                && target.isPlayer()
                && Math.max(attacker.protectedUntilTick(), target.protectedUntilTick()) > clock.now();
    }

    public static Refusal protectionRefusal() {
        return Refusal.refused("A player under starter protection neither takes nor deals player damage.");
    }

    public boolean isReady(Entity attacker) {
        return readyTicks.get(attacker.id()) <= clock.now();
    }

    public static boolean wouldKill(Entity target, int damage) {
        return (long) damage - target.stats().armor() >= target.health();
    }

    /** Deals damage, reduced by armor, to a living entity at once. Reach is not checked. */
    public Hit applyDamage(Entity victim, int damage, long attackerId) {
        return applyTrueDamage(victim, Math.max(0, damage - victim.stats().armor()), attackerId);
    }

    /** Deals damage to a living entity at once, ignoring armor. */
    public Hit applyTrueDamage(Entity victim, int amount, long attackerId) {
        entities.setHealth(victim, Math.max(0, victim.health() - amount));
        victim.setLastCombatTick(clock.now());
        var attacker = entities.find(attackerId);
        if (attacker != null) {
            attacker.setLastCombatTick(clock.now());
        }
        var hit = new Hit(victim, attackerId, amount, victim.health() == 0, victim.region());
        hosts.accept(hit);
        if (hit.fatal()) {
            entities.setActivity(victim, HealthSystem.DEAD);
            if (victim.isCreature()) {
                corpsesAndLoot.onDeath(victim);
            }
        }
        return hit;
    }

    /** Returns the tick on which an entity's attack cooldown ends, or 0 if none is known. */
    public long attackReadyTick(Entity entity) {
        return readyTicks.get(entity.id());
    }

    /** Continues an attack cooldown that began in another space. */
    public void resumeCooldown(long entityId, long readyTick) {
        readyTicks.mergeLong(entityId, readyTick, Math::max);
    }

    /**
     * Handles an entity that leaves the space. The cooldown of a player or a pet is kept, so that rejoining does not
     * reset it. Expired cooldowns are removed whenever the table has doubled in size.
     */
    public void forget(Entity entity) {
        if (!entity.isPlayer() && entity.owner() == 0) {
            readyTicks.remove(entity.id());
        } else if (readyTicks.size() >= sweepSize) {
            readyTicks.values().removeIf((long tick) -> tick <= clock.now());
            readyTicks.trim();
            sweepSize = 2 * readyTicks.size() + 1;
        }
    }
}
