package dev.teem.server.core.entity;

import dev.teem.server.core.base.Regions;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;

/** The entities that are abroad, by region. Each kind has an index of its own, so a search for drops skips herds. */
final class RegionIndex {
    private final Long2ObjectOpenHashMap<List<Entity>> byRegion = new Long2ObjectOpenHashMap<>(2);

    List<Entity> in(long region) {
        return byRegion.getOrDefault(region, List.of());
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
            takeOut(entity);
        }
        entity.region = region;
        if (region != Regions.NONE) {
            var neighbors = byRegion.computeIfAbsent(region, (long unused) -> new ArrayList<>(4));
            entity.indexInRegion = neighbors.size();
            neighbors.add(entity);
        }
    }

    private void takeOut(Entity entity) {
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
