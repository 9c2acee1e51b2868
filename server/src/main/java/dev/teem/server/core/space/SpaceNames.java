package dev.teem.server.core.space;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Lists the names of a world's spaces, whether or not they are in memory. The names of instances stay on the disk.
 *
 * <p>A read may or may not see what changed while it ran, so this class remembers the recent creations and deletions
 * and lays them over each answer. When it remembers too many, it starts a new generation, in which the earlier answers
 * are not used. In a cluster, another node may have undone a change, so only the changes since a read began are laid
 * over it.
 */
public final class SpaceNames {
    public static final int PAGE_SIZE = 1000;

    /** Only a single tick that deletes more than 500 spaces can pass this. */
    static final int MAX_RECENT_DELETIONS = 1000;

    private static final int CHANGES_PER_GENERATION = 500;

    private final WorldServices services;

    private record Change(boolean exists, long tick) {}

    /** The last creation or deletion of each name that changed in this generation. */
    private final Map<String, Change> recent = new HashMap<>();

    private long generation;

    SpaceNames(WorldServices services) {
        this.services = services;
    }

    void onCreated(String name) {
        remember(name, true);
    }

    void onDeleted(String name) {
        remember(name, false);
    }

    private void remember(String name, boolean exists) {
        recent.put(name, new Change(exists, services.clock().now()));
        if (services.node().ownership().isShared()) {
            services.dirtyTracker().requestCheckpoint(); // The reads of later ticks must see this change.
        }
    }

    void endTick() {
        if (recent.size() >= CHANGES_PER_GENERATION) {
            recent.clear();
            generation++;
            services.dirtyTracker().requestCheckpoint(); // The next generation's reads must see these changes.
        }
    }

    /** Returns the read that {@link #page} needs on this tick, for a caller that has been waiting since a tick. */
    public InstanceNamesLoad loadFor(String prefix, String after, long sinceTick) {
        return new InstanceNamesLoad(prefix, after, generation, sinceTick);
    }

    /** Returns whether so many spaces were deleted in this tick that a page might come out short. */
    public boolean hasTooManyRecentDeletions() {
        return recent.values().stream().filter(change -> !change.exists).count() > MAX_RECENT_DELETIONS;
    }

    /** Returns the first names that a load covers, as of now, given the disk's answer to that load. */
    public List<String> page(InstanceNamesLoad load, List<String> saved) {
        var named = services.contentHolder().content().namedSpaces().stream();
        long sinceTick = services.node().ownership().isShared() ? load.sinceTick() : Long.MIN_VALUE;
        var exists = new HashMap<String, Boolean>();
        recent.forEach((name, change) -> {
            if (change.tick >= sinceTick) {
                exists.put(name, change.exists);
            }
        });
        var instances =
                Stream.concat(saved.stream(), exists.keySet().stream()).filter(name -> exists.getOrDefault(name, true));
        return Stream.concat(instances, named)
                .filter(load::covers)
                .sorted()
                .distinct()
                .limit(PAGE_SIZE)
                .toList();
    }
}
