package dev.teem.server.replication;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.Regions;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A spatial index of viewers (clients that receive frames). Each viewer is listed under every vertical stack of regions
 * that its box touches; a region is a cube of 64 blocks a side. The caller checks height, which keeps the index small.
 */
final class ViewerIndex {
    /** Where there are more viewers than this, they share so many regions that they stay in the cache. */
    private static final int PREFETCHED_VIEWERS = 4;

    private final Long2ObjectOpenHashMap<List<Viewer>> byStack = new Long2ObjectOpenHashMap<>(2);

    /** Returns the viewers whose box touches this region, or any region above or below it. */
    List<Viewer> candidatesFor(long region) {
        return region == Regions.NONE ? List.of() : byStack.getOrDefault(stackOf(region), List.of());
    }

    /** Reads the first few viewers of {@link #candidatesFor} to warm the CPU cache, for a {@code Prefetcher}. */
    long prefetch(long region) {
        var viewers = candidatesFor(region);
        long sum = 0;
        for (int i = 0; i < Math.min(viewers.size(), PREFETCHED_VIEWERS); i++) {
            sum += viewers.get(i).prefetchScope();
        }
        return sum;
    }

    /** Moves a viewer from one box to another. Either box may be null, for none. */
    void move(Viewer viewer, @Nullable Box from, @Nullable Box to) {
        forEachStack(from, to, stack -> {
            var viewers = byStack.get(stack);
            viewers.remove(viewer);
            if (viewers.isEmpty()) {
                byStack.remove(stack);
            }
        });
        forEachStack(
                to,
                from,
                stack -> byStack.computeIfAbsent(stack, (long unused) -> new ArrayList<>(2))
                        .add(viewer));
    }

    private static void forEachStack(@Nullable Box cells, @Nullable Box except, LongConsumer visitor) {
        if (cells != null) {
            var excluded = except == null ? null : flattened(except);
            Regions.forEachTouching(flattened(cells), stack -> {
                if (excluded == null || !Regions.touches(excluded, stack)) {
                    visitor.accept(stack);
                }
            });
        }
    }

    private static Box flattened(Box cells) {
        return new Box(
                new Cell(cells.min().x(), 0, cells.min().z()),
                new Cell(cells.max().x(), 0, cells.max().z()));
    }

    private static long stackOf(long region) {
        return Regions.key(Regions.x(region), 0, Regions.z(region));
    }
}
