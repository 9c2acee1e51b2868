package dev.teem.server.core.combat;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Effect;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.ContentHolder;
import dev.teem.server.core.base.TickQueue;
import dev.teem.server.core.entity.ActiveEffect;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityStore;
import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Runs the timed effects, such as poison or a slow, on the players and creatures of one space. An effect changes stats
 * while it lasts, and may deal a <i>dose</i> of damage or healing at regular intervals. Each affected entity has one
 * timer, and an entity without effects costs nothing.
 */
public final class Effects {
    public static final int MAX_PER_ENTITY = 32;

    /** How many effects one space updates in a tick. The rest wait, and then get the doses that they missed. */
    public static final int MAX_UPDATES_PER_TICK = 4096;

    /** Effects are counted down at least this often, so that the time left on disk is never far behind. */
    private static final double MAX_SECONDS_BETWEEN_UPDATES = 1;

    private final Clock clock;
    private final ContentHolder contentHolder;
    private final EntityStore entities;
    private final HealthSystem healthSystem;
    private final Combat combat;
    private final EffectCounts counts;

    /** The tick of the next update, for each entity that has an effect. */
    private final Object2LongOpenHashMap<Entity> dueTicks = new Object2LongOpenHashMap<>(2);

    private final TickQueue<Entity> timers = TickQueue.withFilter(this::isDueOn);
    private Set<Entity> withNewSpeed = new LinkedHashSet<>();

    public Effects(
            Clock clock,
            ContentHolder contentHolder,
            EntityStore entities,
            HealthSystem healthSystem,
            Combat combat,
            EffectCounts counts) {
        this.clock = clock;
        this.contentHolder = contentHolder;
        this.entities = entities;
        this.healthSystem = healthSystem;
        this.combat = combat;
        this.counts = counts;
    }

    /** Returns whether the entity has this effect already, or has room for one more. */
    public static boolean hasRoomFor(Entity target, Effect effect) {
        return target.effects().size() < MAX_PER_ENTITY || target.effects().containsKey(effect.name());
    }

    /**
     * Starts an effect, unless the target is dead or has no {@linkplain #hasRoomFor room}. An effect that is running
     * already gets the new time and source. Its doses keep their rhythm, or else quick blows would put them off forever.
     *
     * @param source the id of the entity that is credited with the damage, or 0 for none
     * @param ticks how long the effect lasts, or 0 for the time that the content gives
     */
    public void apply(Entity target, Effect effect, long source, int ticks) {
        if (!target.isAlive() || !hasRoomFor(target, effect)) {
            return;
        }
        var effects = countedToNow(target);
        counts.countApplied();
        var running = effects.get(effect.name());
        int sinceDose = running == null ? 0 : running.ticksSinceDose();
        effects.put(
                effect.name(),
                new ActiveEffect(source, clock.now(), ticks == 0 ? effect.lastsTicks() : ticks, sinceDose));
        store(target, effects);
    }

    /** Ends an effect early. It does nothing if the target does not have the effect. */
    public void remove(Entity target, String name) {
        if (target.effects().containsKey(name)) {
            var effects = countedToNow(target);
            effects.remove(name);
            store(target, effects);
        }
    }

    /** Ends the effects of an entity that the hit killed, or else applies the {@code on_hit} effect of its attacker. */
    public void onHit(Hit hit) {
        var victim = hit.victim();
        if (hit.fatal() && !victim.effects().isEmpty()) {
            store(victim, new TreeMap<>());
        } else if (hit.isAttack()) {
            var attacker = entities.find(hit.attacker());
            var effect = attacker != null && attacker.isCreature()
                    ? attacker.archetype().combat().onHit()
                    : null;
            // An archetype that a reload has removed still holds its old effect, which may have changed or gone.
            var current =
                    effect == null ? null : contentHolder.content().effects().get(effect.name());
            if (current != null) {
                apply(victim, current, hit.attacker(), 0);
            }
        }
    }

    /**
     * Brings an entity's counts up to this tick. Call it before taking the snapshot with which the entity leaves the
     * space, so that it arrives with exactly the time that it had left.
     */
    public void countDown(Entity entity) {
        if (!entity.effects().isEmpty()) {
            store(entity, countedToNow(entity));
        }
    }

    /** Continues the effects that an entity has brought into the space, from the disk or from another space. */
    public void resume(Entity entity) {
        if (!entity.effects().isEmpty()) {
            var effects = new TreeMap<>(entity.effects());
            effects.replaceAll((name, active) -> active.resumedAt(clock.now()));
            store(entity, fittedToContent(effects));
        }
    }

    /** Makes an entity's effects follow reloaded content. An effect that the content no longer defines ends. */
    public void onContentReloaded(Entity entity) {
        if (!entity.effects().isEmpty()) {
            store(entity, fittedToContent(countedToNow(entity)));
        }
    }

    /** Stops the timer of an entity that leaves the space. */
    public void forget(Entity entity) {
        if (!entity.effects().isEmpty()) {
            dueTicks.removeLong(entity);
        }
    }

    /** Deals the doses that are due, passing each hit to {@code onHit}, and ends the effects whose time is up. */
    public void runDue(Consumer<Hit> onHit) {
        int updates = 0;
        for (Entity entity; updates < MAX_UPDATES_PER_TICK && (entity = timers.poll(clock.now())) != null; ) {
            if (isDueOn(entity, timers.polledTick())) {
                updates += entity.effects().size();
                dueTicks.removeLong(entity);
                update(entity, onHit);
            }
        }
    }

    /** Returns and forgets the creatures whose speed an effect has changed. Their walks must be timed again. */
    public List<Entity> takeCreaturesWithNewSpeed() {
        if (withNewSpeed.isEmpty()) {
            return List.of();
        }
        var taken = withNewSpeed;
        withNewSpeed = new LinkedHashSet<>();
        return taken.stream()
                .filter(creature -> creature.isAlive() && creature.isInWorld())
                .toList();
    }

    /** Returns whether no effect is running, so that the space may sleep. */
    public boolean isIdle() {
        return dueTicks.isEmpty() && withNewSpeed.isEmpty();
    }

    private void update(Entity entity, Consumer<Hit> onHit) {
        var effects = countedToNow(entity);
        for (var entry : effects.entrySet()) {
            var effect = definitionOf(entry.getKey());
            var active = entry.getValue();
            long doses = active.ticksSinceDose() / effect.everyTicks();
            entry.setValue(active.withTicksSinceDose(active.ticksSinceDose() % effect.everyTicks()));
            deal(entity, doses * effect.damage(), active.source(), onHit);
            if (!entity.isAlive()) {
                return; // The fatal hit has ended its effects.
            }
        }
        effects.values().removeIf(active -> active.ticksLeft() == 0);
        store(entity, effects);
    }

    /** Heals or hurts. Nothing hurts a creature inside a building or a carrier, where it could leave no corpse. */
    private void deal(Entity entity, long damage, long source, Consumer<Hit> onHit) {
        if (damage < 0) {
            healthSystem.heal(entity, -damage);
        } else if (damage > 0 && entity.isInWorld()) {
            onHit.accept(combat.applyTrueDamage(entity, (int) Math.min(Integer.MAX_VALUE, damage), source));
        }
    }

    private SortedMap<String, ActiveEffect> countedToNow(Entity entity) {
        var effects = new TreeMap<>(entity.effects());
        effects.replaceAll((name, active) -> active.countedTo(clock.now()));
        return effects;
    }

    /** Drops the effects that the content lacks, and keeps a shortened interval from making many doses due at once. */
    private SortedMap<String, ActiveEffect> fittedToContent(SortedMap<String, ActiveEffect> effects) {
        effects.keySet().removeIf(name -> !contentHolder.content().effects().containsKey(name));
        effects.replaceAll((name, active) -> active.withTicksSinceDose(
                Math.min(active.ticksSinceDose(), definitionOf(name).everyTicks())));
        return effects;
    }

    /** Gives an entity these effects, which must be counted to this tick, and updates its stats and its timer. */
    private void store(Entity entity, SortedMap<String, ActiveEffect> effects) {
        boolean sameNames = effects.keySet().equals(entity.effects().keySet());
        entities.setEffects(entity, effects);
        if (!sameNames) {
            float speed = entity.stats().speed();
            healthSystem.refreshStats(entity);
            if (entity.isCreature() && speed != entity.stats().speed()) {
                withNewSpeed.add(entity);
            }
        }
        if (effects.isEmpty()) {
            dueTicks.removeLong(entity);
            return;
        }
        // An earlier timer is kept, so that an effect that is applied on every tick does not fill the queue.
        long dueTick = clock.now() + ticksToNextUpdate(effects);
        long scheduledTick = dueTicks.getOrDefault(entity, Long.MAX_VALUE);
        if (dueTick < scheduledTick) {
            dueTicks.put(entity, dueTick);
            timers.add(dueTick, entity);
        }
    }

    private int ticksToNextUpdate(Map<String, ActiveEffect> effects) {
        int ticks = clock.secondsToTicks(MAX_SECONDS_BETWEEN_UPDATES);
        for (var entry : effects.entrySet()) {
            var effect = contentHolder.content().effects().get(entry.getKey());
            var active = entry.getValue();
            ticks = Math.min(ticks, active.ticksLeft());
            if (effect != null && effect.damage() != 0) {
                ticks = Math.min(ticks, effect.everyTicks() - active.ticksSinceDose());
            }
        }
        return Math.max(0, ticks);
    }

    private boolean isDueOn(Entity entity, long tick) {
        return dueTicks.getOrDefault(entity, Long.MAX_VALUE) == tick;
    }

    private Effect definitionOf(String name) {
        return requireNonNull(contentHolder.content().effects().get(name));
    }
}
