package dev.teem.server.core.inventory;

import dev.teem.content.Plural;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Event;
import dev.teem.server.core.base.IdAllocator;
import dev.teem.server.core.base.Invariant;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.base.TickQueue;
import dev.teem.server.core.entity.DeferredEntityChanges;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityKind;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.entity.VanishCause;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Manages the drops of one space, which are items that lie in the world: creating, carrying, delivering and expiring
 * them. A carried drop stays in the world, on the path of the creature that carries it, until it is delivered.
 */
public final class Drops {
    /** How long a drop lasts when nothing says otherwise. */
    public static final int DEFAULT_LIFETIME_SECONDS = 300;

    /**
     * The event that tells hosts (the studio's game logic) that a drop went into a player's inventory.
     *
     * @param drop the drop's entity id
     * @param carrier the id of the pet that brought it, or of the player's avatar if the player picked it up
     */
    public record Delivery(long drop, long carrier, long player, String item, int count) implements Event {}

    private final Clock clock;
    private final IdAllocator ids;
    private final EntityStore entities;
    private final DeferredEntityChanges deferredChanges;
    private final Inventories inventories;
    private final Consumer<Event> hosts;
    private final TickQueue<Entity> expiries = TickQueue.withFilter((drop, tick) -> !drop.isGone());
    private final Long2ObjectOpenHashMap<Entity> carriers = new Long2ObjectOpenHashMap<>(2);
    private final Long2ObjectOpenHashMap<LootLock> locks = new Long2ObjectOpenHashMap<>(2);

    public Drops(
            Clock clock,
            IdAllocator ids,
            EntityStore entities,
            DeferredEntityChanges deferredChanges,
            Inventories inventories,
            Consumer<Event> hosts) {
        this.clock = clock;
        this.ids = ids;
        this.entities = entities;
        this.deferredChanges = deferredChanges;
        this.inventories = inventories;
        this.hosts = hosts;
    }

    /**
     * Creates a drop and starts its lifetime. The caller must add it to the world in this tick.
     *
     * @param lock who the drop is kept for, or null if anybody may take it
     */
    public Entity create(String item, int count, Position at, int lifetimeTicks, @Nullable LootLock lock) {
        var drop = Entity.drop(ids.next(), item, count, Path.standing(at, clock.now(), 0, 0));
        expiries.add(clock.now() + Math.max(1, lifetimeTicks), drop);
        if (lock != null) {
            locks.put(drop.id(), lock);
        }
        return drop;
    }

    /** Returns whether a player or a creature may claim or take a drop. Only a {@link LootLock} forbids that. */
    public boolean mayTake(Entity drop, Entity taker) {
        var lock = locks.get(drop.id());
        return lock == null || lock.admits(taker, clock.now());
    }

    /** Returns the refusal for a taker whom the drop's lock keeps out, or null if {@link #mayTake} holds. */
    public @Nullable Refusal lockRefusal(Entity drop, Entity taker) {
        if (mayTake(drop, taker)) {
            return null;
        }
        long left = locks.get(drop.id()).endTick() - clock.now();
        return Refusal.refused(
                "The " + drop + " is locked to other players for " + Plural.count(left, "tick") + " more.");
    }

    public boolean isCarried(Entity drop) {
        return carriers.containsKey(drop.id());
    }

    /** Returns whether the entity is a drop that can be picked up. */
    public boolean liesOnGround(Entity drop) {
        return drop.kind() == EntityKind.DROP && drop.isInWorld() && !drop.isLeaving() && !isCarried(drop);
    }

    public void pickUp(Entity carrier, Entity drop) {
        Invariant.check(liesOnGround(drop) && carrier.cargo() == null, "a drop was lifted twice");
        carriers.put(drop.id(), carrier);
        entities.setCargo(carrier, drop);
        entities.move(drop, carrier.path());
    }

    /**
     * Puts down the drop that a creature carries, at the creature's position. Returns the drop, or null if there was
     * none.
     */
    public @Nullable Entity putDown(Entity carrier) {
        var drop = carrier.cargo();
        if (drop != null) {
            stopCarrying(drop);
            entities.move(drop, Path.standing(entities.positionOf(drop), clock.now(), 0, 0));
        }
        return drop;
    }

    /** Puts a drop into a player's inventory and takes it out of the world. */
    public @Nullable Refusal deliver(Entity drop, Entity carrier, long player) {
        Invariant.check(drop.exists() && !drop.isLeaving(), "a drop was delivered twice");
        var refusal = lockRefusal(drop, carrier);
        if (refusal == null) {
            refusal = inventories.of(player).change(Map.of(drop.type(), drop.count()));
        }
        if (refusal == null) {
            forget(drop);
            deferredChanges.remove(drop, VanishCause.TAKEN);
            hosts.accept(new Delivery(drop.id(), carrier.id(), player, drop.type(), drop.count()));
        }
        return refusal;
    }

    /** Removes the drops whose lifetime has ended. A drop does not decay while it is carried. */
    public void decayDue() {
        for (Entity drop; (drop = expiries.poll(clock.now())) != null; ) {
            if (isCarried(drop)) {
                expiries.add(clock.now() + clock.secondsToTicks(1), drop);
            } else if (drop.exists()) {
                deferredChanges.remove(drop, VanishCause.DECAYED);
            } else {
                forget(drop); // The entity limit kept it from ever entering the world.
            }
        }
    }

    /** Handles a drop that leaves the world. */
    public void forget(Entity drop) {
        locks.remove(drop.id());
        stopCarrying(drop);
    }

    private void stopCarrying(Entity drop) {
        var carrier = carriers.remove(drop.id());
        if (carrier != null) {
            entities.setCargo(carrier, null);
        }
    }
}
