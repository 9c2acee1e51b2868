package dev.teem.server.core.entity;

import dev.teem.content.Box;
import dev.teem.server.core.base.Regions;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Indexes by region the entities that are in the world. Each entity kind has its own index, so that a search for drops
 * does not scan creatures.
 */
final class RegionIndex {
    private final Long2ObjectOpenHashMap<List<Entity>> byRegion = new Long2ObjectOpenHashMap<>(2);

    List<Entity> inRegion(long region) {
        return byRegion.getOrDefault(region, List.of());
    }

    /**
     * Visits the entities of each region that a box touches, and returns how many regions were looked up. That is the
     * number of regions in the box or the number of occupied regions, whichever is less.
     */
    long forEachTouching(Box cells, Consumer<List<Entity>> visitor) {
        long inBox = Regions.countTouching(cells);
        if (inBox <= byRegion.size()) {
            Regions.forEachTouching(cells, region -> visitor.accept(inRegion(region)));
            return inBox;
        }
        for (var occupied : byRegion.long2ObjectEntrySet()) {
            if (Regions.touches(cells, occupied.getLongKey())) {
                visitor.accept(occupied.getValue());
            }
        }
        return byRegion.size();
    }

    boolean isEmpty() {
        return byRegion.isEmpty();
    }

    /** Moves an entity to a region. Either end may be {@link Regions#NONE}. */
    void move(Entity entity, long region) {
        if (entity.region == region) {
            return;
        }
        if (entity.region != Regions.NONE) {
            removeFromRegion(entity);
        }
        entity.region = region;
        if (region != Regions.NONE) {
            var neighbors = byRegion.computeIfAbsent(region, (long unused) -> new ArrayList<>(4));
            entity.indexInRegion = neighbors.size();
            neighbors.add(entity);
        }
    }

    private void removeFromRegion(Entity entity) {
        var neighbors = byRegion.get(entity.region);
        var last = neighbors.remove(neighbors.size() - 1);
        if (last != entity) {
            neighbors.set(entity.indexInRegion, last);
            last.indexInRegion = entity.indexInRegion;
        } else if (neighbors.isEmpty()) {
            byRegion.remove(entity.region);
        }
    }
}
