package dev.teem.server.core.command.host;

import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.cluster.BatchTarget;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.CommandContext;
import dev.teem.server.core.command.CommandCosts;
import dev.teem.server.core.command.HostMemoryLimiter;
import dev.teem.server.core.command.PendingResult;
import dev.teem.server.core.command.RefusalException;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.entity.AppearCause;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Home;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.entity.SpawnPolicy;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.geometry.path.MoveMode;
import dev.teem.server.core.inventory.Drops;
import dev.teem.server.core.inventory.LootLock;
import dev.teem.server.core.space.Space;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A command from a host (the studio's game logic) that spawns a creature or, if {@code item} is set, a drop. Exactly
 * one of {@code archetype} and {@code item} is set.
 *
 * @param archetype the name of the creature's definition in the content, or ""
 * @param count the number of items in the drop; 0 means 1
 * @param lockedTo the ids of the players who, with their pets, alone may claim or take the drop at first
 * @param lockTicks how long that lasts; 0 means that the drop is not locked
 */
public record SpawnCommand(
        String space,
        String archetype,
        String item,
        int count,
        Position at,
        boolean saved,
        boolean onlyIfHidden,
        long owner,
        List<Long> lockedTo,
        int lockTicks)
        implements Command {

    /** A boxed id and the reference to it. */
    private static final int HEAP_BYTES_PER_ID = 32;

    /** Creates a command without a lock. */
    public SpawnCommand(
            String space,
            String archetype,
            String item,
            int count,
            Position at,
            boolean saved,
            boolean onlyIfHidden,
            long owner) {
        this(space, archetype, item, count, at, saved, onlyIfHidden, owner, List.of(), 0);
    }

    /** Returns a command that spawns an unsaved creature without an owner. */
    public static SpawnCommand creature(String space, String archetype, Position at) {
        return new SpawnCommand(space, archetype, "", 0, at, false, false, 0);
    }

    @Override
    public long heapBytes() {
        return Command.super.heapBytes() + (long) HEAP_BYTES_PER_ID * lockedTo.size();
    }

    @Override
    public boolean prepare(CommandContext context) {
        return context.targets().requestSpace(space)
                && (!context.isOnNode() || context.targets().requestSecondEntity(owner));
    }

    @Override
    public @Nullable BatchTarget target() {
        return BatchTarget.ofSpace(space);
    }

    @Override
    public PendingResult run(CommandContext context) throws RefusalException {
        var targetSpace = context.targets().requireSpace(space);
        context.charge(CommandCosts.ENTITY + (onlyIfHidden ? CommandCosts.VISIBILITY_CHECK : 0));
        return Result.created(
                (item.isEmpty() ? placeCreature(context, targetSpace) : placeDrop(context, targetSpace)).id());
    }

    private Entity placeCreature(CommandContext context, Space targetSpace) throws RefusalException {
        var definition = context.content().archetypes().get(archetype);
        if (definition == null) {
            throw context.unknownName(
                    "archetype", archetype, context.content().archetypes().keySet());
        } else if (count > 1) {
            throw new RefusalException("`count` is for drops: spawn creatures one by one.");
        }
        var petOwner = owner == 0 ? null : context.targets().requirePetOwnerIn(targetSpace, owner);
        if (petOwner == null) {
            context.requireRoom(targetSpace);
        } else {
            context.requireIds();
        }
        requireHidden(targetSpace, Body.of(definition));
        context.reserveMemory(HostMemoryLimiter.ENTITY_BYTES);
        if (saved) {
            context.beginSavedChange();
        }
        var policy = saved ? SpawnPolicy.PERSISTENT : SpawnPolicy.PLACED;
        var creature = Entity.creature(
                context.worldServices.ids().next(), definition, "", policy, Path.standing(at, context.now(), 0, 0));
        targetSpace.systems().healthSystem().initHealth(creature);
        if (petOwner == null) {
            creature.setHome(new Home(at.cell(), Home.NO_LEASH));
            targetSpace.lifecycle().add(creature, AppearCause.PLACED);
        } else {
            context.players.avatars().addPet(petOwner, creature, AppearCause.PLACED);
        }
        context.worldServices.globalSpawnState().countSpawn(policy);
        return creature;
    }

    private Entity placeDrop(CommandContext context, Space targetSpace) throws RefusalException {
        if (saved || owner != 0) {
            throw new RefusalException("A drop cannot be `saved` or have an `owner`.");
        }
        context.requireRoom(targetSpace);
        requireHidden(targetSpace, new Body(BodySize.DROP, MoveMode.WALK));
        context.reserveMemory(HostMemoryLimiter.ENTITY_BYTES + Long.BYTES * lockedTo.size());
        context.charge(lockedTo.size());
        var lock = lockTicks == 0 ? null : new LootLock(new LongArrayList(lockedTo), context.now() + lockTicks);
        int lifetime = context.worldServices.clock().secondsToTicks(Drops.DEFAULT_LIFETIME_SECONDS);
        var drop = targetSpace.systems().drops().create(item, Math.max(1, count), at, lifetime, lock);
        targetSpace.lifecycle().add(drop, AppearCause.PLACED);
        return drop;
    }

    private void requireHidden(Space targetSpace, Body body) throws RefusalException {
        var systems = targetSpace.systems();
        var visibility = systems.population().visibility();
        if (onlyIfHidden
                && systems.navigator()
                        .placesOnArrival(body, at)
                        .anyMatch(place -> visibility.wouldSee(body.size(), place))) {
            throw new RefusalException("A player would see it.");
        }
    }
}
