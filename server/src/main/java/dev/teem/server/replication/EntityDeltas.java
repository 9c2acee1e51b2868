package dev.teem.server.replication;

import dev.teem.protocol.v1.Frame;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.entity.AppearCause;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityChange;
import dev.teem.server.core.entity.EntityField;
import dev.teem.server.core.entity.EntityKind;
import dev.teem.server.core.space.SpaceView;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/**
 * Encodes one tick's entity changes in one space, once for all clients. A client subscribes to regions (cubes of 64
 * blocks a side), and its scope is the entities in them. It is sent an <i>appearance</i>, the full state, when an
 * entity enters its scope, <i>updates</i> while the entity stays, and a <i>vanish</i> when it leaves. An object of this
 * class serves one tick.
 *
 * <p>Changed entities are sorted into a {@link RegionDeltaGroup} for each pair of the regions in which they began and
 * ended the tick. The two may be the same region. The exception is a player who only moved within a region: that change
 * is in no group, because {@link PlayerMotionThrottle} sends it, less often to distant players.
 *
 * <p>An entity <i>remained</i> in a region if it both began and ended the tick there, changed or not. A client whose
 * scope changes gets the remaining entities from {@link #snapshot} and {@link #exits}, and the others from their
 * groups, so it hears of each entity once.
 *
 * <p>Every {@code long} that a method returns or supplies is a <i>slice</i>: the offset and length of bytes in the
 * {@link Encoder} that all clients share, packed by {@link Encoder#slice}. A {@code long region} is a key packed by
 * {@link Regions}, and {@link Regions#NONE} means not in the world.
 */
final class EntityDeltas {
    private static final List<EntityKind> KINDS = List.of(EntityKind.values());

    private record RegionPair(long from, long to) {}

    private final SpaceView space;
    private final Encoder out;
    private final long tick;
    private final List<RegionDeltaGroup> groups = new ArrayList<>();
    private final Long2ObjectOpenHashMap<RegionDeltaGroup> withinRegions;
    private final Map<RegionPair, RegionDeltaGroup> betweenRegions = new HashMap<>();
    private final Long2ObjectOpenHashMap<EntityChange> arrivals = new Long2ObjectOpenHashMap<>(2);
    private final Long2ObjectOpenHashMap<EntityChange> players = new Long2ObjectOpenHashMap<>(2);
    private final Long2LongOpenHashMap snapshots = new Long2LongOpenHashMap(2);
    private final Long2LongOpenHashMap exits = new Long2LongOpenHashMap(2);

    /**
     * The slice with the appearances of all entities in a region, including those that entered it on this tick, by
     * region. The next field holds each avatar's part of such a slice, by entity id.
     */
    private final Long2LongOpenHashMap wholeRegions = new Long2LongOpenHashMap(2);

    private final Long2LongOpenHashMap avatarSlices = new Long2LongOpenHashMap(2);

    EntityDeltas(SpaceView space, List<EntityChange> changes, Encoder out, long tick) {
        this.space = space;
        this.out = out;
        this.tick = tick;
        withinRegions = new Long2ObjectOpenHashMap<>(changes.size());
        changes.forEach(this::classify);
    }

    private void classify(EntityChange change) {
        long from = change.fromRegion();
        long to = change.toRegion();
        if (from == to && (to == Regions.NONE || !(change.has(EntityField.MOTION) || change.hasState()))) {
            return;
        }
        if (!PlayerMotionThrottle.isStep(change)) {
            groupFor(from, to).add(change);
        }
        if (to != Regions.NONE && to != from) {
            arrivals.put(change.entity().id(), change);
        }
        if (to != Regions.NONE && change.entity().isPlayer()) {
            players.put(change.entity().id(), change);
        }
    }

    private RegionDeltaGroup groupFor(long from, long to) {
        return from == to
                ? withinRegions.computeIfAbsent(from, (long region) -> createGroup(region, region))
                : betweenRegions.computeIfAbsent(new RegionPair(from, to), pair -> createGroup(pair.from, pair.to));
    }

    private RegionDeltaGroup createGroup(long from, long to) {
        var group = new RegionDeltaGroup(from, to, out, tick);
        groups.add(group);
        return group;
    }

    List<RegionDeltaGroup> groups() {
        return groups;
    }

    /**
     * Returns the changes to players who are in the world at the end of the tick, including the moves that are in no
     * group.
     */
    Collection<EntityChange> players() {
        return players.values();
    }

    /**
     * Returns the slice with appearances for the entities that remained in a region, for a client that has just
     * subscribed to it.
     */
    long snapshot(long region) {
        return encodeRemaining(region, snapshots, this::appear);
    }

    /**
     * Returns the slice with vanishes for the entities that remained in a region, for a client that has just
     * unsubscribed from it.
     */
    long exits(long region) {
        return encodeRemaining(
                region, exits, entity -> EntityEncoding.vanish(out, Frame.VANISHED_FIELD_NUMBER, entity.id(), null));
    }

    /**
     * Returns the slice with an entity's appearance. A player who has not subscribed is sent this for their own avatar
     * after a reset, which makes the client discard all that it knew.
     */
    long appearanceOf(Entity avatar) {
        int start = out.size();
        appear(avatar);
        return out.sliceFrom(start);
    }

    /**
     * Returns the slice with an avatar's changes, for its own client when that has no other entity in scope. The slice
     * is empty if nothing changed.
     */
    long updateOf(Entity avatar) {
        int start = out.size();
        var change = players.get(avatar.id());
        if (change != null) {
            EntityEncoding.update(out, change, tick);
        }
        return out.sliceFrom(start);
    }

    /**
     * Supplies appearances for all other entities in an avatar's region, including new arrivals. The region is encoded
     * once, and the two slices around the avatar's own bytes are passed on.
     */
    void neighborsOf(Entity avatar, LongConsumer slices) {
        long wholeRegion = wholeRegions.computeIfAbsent(
                avatar.region(),
                (long region) -> write(region, entity -> true, entity -> {
                    long slice = appearanceOf(entity);
                    if (entity.isPlayer()) {
                        avatarSlices.put(entity.id(), slice);
                    }
                }));
        long own = avatarSlices.getOrDefault(
                avatar.id(), Encoder.slice(Encoder.startOf(wholeRegion), Encoder.startOf(wholeRegion)));
        slices.accept(Encoder.slice(Encoder.startOf(wholeRegion), Encoder.startOf(own)));
        slices.accept(Encoder.slice(
                Encoder.startOf(own) + Encoder.lengthOf(own),
                Encoder.startOf(wholeRegion) + Encoder.lengthOf(wholeRegion)));
    }

    private void appear(Entity entity) {
        var arrival = arrivals.get(entity.id());
        EntityEncoding.appear(
                out, entity, arrival == null ? AppearCause.SCOPE : RegionDeltaGroup.causeOf(arrival), tick);
    }

    private long encodeRemaining(long region, Long2LongOpenHashMap cache, Consumer<Entity> writer) {
        long slice = cache.get(region);
        if (Encoder.lengthOf(slice) == 0) {
            slice = write(region, entity -> !arrivals.containsKey(entity.id()), writer);
            if (Encoder.lengthOf(slice) > 0) {
                cache.put(region, slice);
            }
        }
        return slice;
    }

    private long write(long region, Predicate<Entity> filter, Consumer<Entity> writer) {
        int start = out.size();
        for (var kind : KINDS) {
            for (var entity : space.entitiesInRegion(region, kind)) {
                if (filter.test(entity)) {
                    writer.accept(entity);
                    out.endSegmentIfLarge();
                }
            }
        }
        return out.sliceFrom(start);
    }
}
