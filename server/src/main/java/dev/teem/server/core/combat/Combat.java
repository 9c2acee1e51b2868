package dev.teem.server.core.combat;

import dev.teem.content.Faction;
import dev.teem.content.Plural;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.ContentHolder;
import dev.teem.server.core.base.DirtyTracker;
import dev.teem.server.core.base.Event;
import dev.teem.server.core.base.Prefetcher;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityKind;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.zone.Zones;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the attacks of one space, and deals all its damage: that of attacks, hosts, effects and falls. Every method
 * that deals damage returns a {@link Hit}, which the caller must pass to the space's {@code Lifecycle.onHit} so that the
 * other systems learn of it.
 */
public final class Combat {
    /** How long an entity counts as in combat after it deals or takes a hit. */
    public static final int IN_COMBAT_SECONDS = 10;

    private final Clock clock;
    private final ContentHolder contentHolder;
    private final DirtyTracker dirtyTracker;
    private final EntityStore entities;
    private final Reach reach;
    private final CorpsesAndLoot corpsesAndLoot;
    private final DeathCounts deathCounts;
    private final Consumer<Event> hosts;
    private final List<PendingAttack> attacks = new ArrayList<>();
    private final Prefetcher<PendingAttack> attackPrefetcher = new Prefetcher<>(
            List.of(attack -> attack.attacker.prefetch() + attack.target.prefetch(), this::prefetchTables));
    private final Long2LongOpenHashMap readyTicks = new Long2LongOpenHashMap(2);
    private final AttackRules rules;
    private final DamageLedger ledger = new DamageLedger();
    private final LongSet evading = new LongOpenHashSet(2);

    /** By player id, the tick on which the protection after a revival ends. */
    private final Long2LongOpenHashMap reviveProtectionEnds = new Long2LongOpenHashMap(2);

    /** Expired cooldowns are next removed when {@link #readyTicks} reaches this size. */
    private int sweepSize;

    public Combat(
            Clock clock,
            ContentHolder contentHolder,
            DirtyTracker dirtyTracker,
            EntityStore entities,
            Zones zones,
            Reach reach,
            CorpsesAndLoot corpsesAndLoot,
            DeathCounts deathCounts,
            Consumer<Event> hosts) {
        this.clock = clock;
        this.contentHolder = contentHolder;
        this.dirtyTracker = dirtyTracker;
        this.entities = entities;
        this.reach = reach;
        this.corpsesAndLoot = corpsesAndLoot;
        this.deathCounts = deathCounts;
        this.hosts = hosts;
        this.rules = new AttackRules(clock, contentHolder, entities, zones);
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
        for (int i = 0; i < attacks.size(); i++) {
            var attack = attackPrefetcher.get(attacks, i);
            var attacker = attack.attacker;
            attack.refusal = refusalOf(attacker, attack.target);
            if (attack.refusal == null) {
                readyTicks.put(attacker.id(), clock.now() + attacker.stats().attackCooldownTicks());
                reviveProtectionEnds.remove(attacker.id());
                int amount = afterArmor(attack.target, attacker.stats().damage());
                var hit = deal(attack.target, amount, attacker.id(), attacker, true);
                attack.changedSavedState = hit.fatal() || attack.target.isSaved();
                hits.add(hit);
            }
        }
        attacks.clear();
        return hits;
    }

    private long prefetchTables(PendingAttack attack) {
        return attackReadyTick(attack.attacker) + ledger.prefetch(attack.target.id());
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
        }
        var ban = rules.banOf(attacker, target);
        if (ban != null) {
            return refusalFor(ban, attacker, target);
        } else if (!isReady(attacker)) {
            long left = readyTicks.get(attacker.id()) - clock.now();
            return Refusal.refused("The attack's cooldown has " + Plural.count(left, "tick") + " left.");
        } else if (!reach.reaches(attacker, target)) {
            return Reach.tooFar(attacker, target);
        } else if (!reach.hasClearLine(attacker, target)) {
            return Reach.noClearLine(target);
        } else if (isImmune(target)) {
            return Refusal.refused("The " + target + (target.isPlayer() ? " has just revived" : " is evading")
                    + ", and takes no damage from attacks.");
        }
        boolean saves = target.isSaved() || wouldKill(target, attacker.stats().damage());
        return attacker.isPlayer() && saves ? dirtyTracker.saveRefusal() : null;
    }

    private Refusal refusalFor(AttackRules.Ban ban, Entity attacker, Entity target) {
        return switch (ban) {
            case FRIENDLY -> Refusal.refused("The " + target + " is of a friendly faction.");
            case NO_PVP -> {
                var zone = rules.zoneForbidding(attacker, target);
                yield Refusal.refused((zone == null ? "Without pvp" : "The zone " + zone.name() + " has no pvp. There")
                        + ", players cannot attack each other or each other's pets.");
            }
            case STARTER_PROTECTION -> protectionRefusal();
            case OWNER -> Refusal.refused("A pet does not attack its owner.");
        };
    }

    /** Returns the faction for which a player or a creature fights. A pet is of its owner's side. */
    public Faction sideOf(Entity entity) {
        return rules.sideOf(entity);
    }

    /**
     * Returns whether the factions and the rules for players and pets let one player or creature attack another. It does
     * not test what changes from moment to moment: life, reach, the cooldown and {@link #isImmune}.
     */
    public boolean mayAttack(Entity attacker, Entity target) {
        return attacker != target && rules.banOf(attacker, target) == null;
    }

    /** Returns whether a creature may attack a target on a host's order, which outranks only the factions. */
    public boolean mayAttackOnOrder(Entity creature, Entity target) {
        var ban = rules.banOf(creature, target);
        return ban == null || ban == AttackRules.Ban.FRIENDLY;
    }

    /** Returns whether attacks do not land on an entity for now, because it evades or has just revived. */
    public boolean isImmune(Entity target) {
        return target.isPlayer() ? reviveProtectionEndTick(target) > clock.now() : isEvading(target);
    }

    /** Returns whether a creature has given up a fight that it could not answer, and takes no damage from attacks. */
    public boolean isEvading(Entity creature) {
        return evading.contains(creature.id());
    }

    /** Starts or ends a creature's evading. The fight starts over, so earlier damage no longer earns its loot. */
    public void setEvading(Entity creature, boolean on) {
        if (!on) {
            evading.remove(creature.id());
        } else if (evading.add(creature.id())) {
            ledger.forget(creature.id());
        }
    }

    /** Tells hosts that a player has come back to life, and protects the player from attacks for a while. */
    public void onRevived(Entity player) {
        protectUntil(player, clock.now() + contentHolder.players().reviveProtectionTicks());
        hosts.accept(new Revived(player.id()));
    }

    /** Returns the tick on which a player's protection after a revival ends, or 0 if none is known. */
    public long reviveProtectionEndTick(Entity player) {
        return reviveProtectionEnds.get(player.id());
    }

    /** Protects a revived player from attacks until the given tick, or until the player attacks. */
    public void protectUntil(Entity player, long endTick) {
        if (endTick > clock.now()) {
            reviveProtectionEnds.put(player.id(), endTick);
        }
    }

    /**
     * Returns whether starter protection forbids an attack: both entities are players, and at least one is protected.
     */
    public boolean isProtected(Entity attacker, Entity target) {
        return rules.isStarterProtected(attacker, target);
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

    private static int afterArmor(Entity victim, int damage) {
        return Math.max(0, damage - victim.stats().armor());
    }

    /**
     * Deals a host's damage, reduced by armor, to a living entity at once. Reach, factions and immunity are not checked.
     *
     * @param attacker who is credited with the damage, in any space, or null for nobody
     */
    public Hit applyDamage(Entity victim, int damage, @Nullable Entity attacker) {
        return deal(victim, afterArmor(victim, damage), attacker == null ? 0 : attacker.id(), attacker, false);
    }

    /**
     * Deals damage that ignores armor, such as a poison's, to a living entity at once.
     *
     * @param sourceId the id of the entity that is credited with the damage, which may be gone, or 0 for nobody
     */
    public Hit applyTrueDamage(Entity victim, int amount, long sourceId) {
        return deal(victim, amount, sourceId, entities.find(sourceId), false);
    }

    /** Kills a living entity at once, with no killer. */
    public Hit kill(Entity victim) {
        return applyTrueDamage(victim, victim.health(), 0);
    }

    private Hit deal(Entity victim, int amount, long attackerId, @Nullable Entity attacker, boolean isAttack) {
        if (victim.health() >= victim.stats().maxHealth() && !isInCombat(victim, clock)) {
            ledger.forget(victim.id()); // It has recovered from its last fight, so this hit begins a new one.
        }
        int dealt = Math.min(amount, victim.health());
        entities.setHealth(victim, victim.health() - dealt);
        victim.setLastCombatTick(clock.now());
        if (attacker != null && attacker.space().equals(victim.space())) {
            attacker.setLastCombatTick(clock.now());
        }
        var shares = ledger.record(victim.id(), attackerId, attacker, dealt);
        var hit = new Hit(victim, attackerId, amount, dealt, victim.health() == 0, victim.region(), isAttack);
        hosts.accept(hit);
        if (hit.fatal()) {
            onDeath(victim, attackerId, shares);
        }
        return hit;
    }

    private void onDeath(Entity victim, long killer, DamageShares shares) {
        entities.setActivity(victim, HealthSystem.DEAD);
        deathCounts.add(shares.kindOf(killer));
        hosts.accept(new Died(victim.id(), victim.type(), entities.positionOf(victim), killer, shares.byAttacker()));
        if (victim.isCreature()) {
            corpsesAndLoot.onDeath(victim, shares);
        }
        forgetFight(victim);
    }

    private void forgetFight(Entity entity) {
        ledger.forget(entity.id());
        evading.remove(entity.id());
        reviveProtectionEnds.remove(entity.id());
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
        forgetFight(entity);
        if (!entity.isPlayer() && entity.owner() == 0) {
            readyTicks.remove(entity.id());
        } else if (readyTicks.size() >= sweepSize) {
            readyTicks.values().removeIf((long tick) -> tick <= clock.now());
            readyTicks.trim();
            sweepSize = 2 * readyTicks.size() + 1;
        }
    }
}
