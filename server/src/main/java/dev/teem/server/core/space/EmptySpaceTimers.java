package dev.teem.server.core.space;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Refusal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Deletes the instances that have had no player in them for as long as their creator allowed. A timer runs whether or
 * not its space is in memory, and the space is not loaded to be deleted. A node of a cluster has only the timers of the
 * spaces that it owns and has read.
 */
public final class EmptySpaceTimers {
    /** A timer takes about 250 bytes, so the timers together stay within a thirtieth of the heap. */
    private static final int HEAP_BYTES_PER_TIMER = 8 << 10;

    /** Deletions in one tick may cost this much. Each costs {@link #DELETION_COST}, and one more for each entity. */
    private static final int WORK_PER_TICK = 2048;

    private static final int DELETION_COST = 64;

    /** A space that comes from another node waits at least this long for the players who were in it. */
    private static final int RETURN_SECONDS = 10;

    private final WorldServices services;
    private final Clock clock;
    private final Map<String, SavedSpaceTimer> bySpace = new HashMap<>();
    private final NavigableSet<SavedSpaceTimer> running =
            new TreeSet<>(Comparator.comparingLong(SavedSpaceTimer::deleteTick).thenComparing(SavedSpaceTimer::space));

    EmptySpaceTimers(WorldServices services) {
        this.services = services;
        this.clock = services.clock();
    }

    /** Restores a saved timer. Whoever was in its space when the server stopped has left now. */
    public void restore(SavedSpaceTimer saved) {
        if (saved.isRunning()) {
            bySpace.put(saved.space(), saved);
            running.add(saved);
        } else {
            save(saved.startedAt(clock.now()));
        }
    }

    /** Takes over the timer of a space that this node has just read, and returns whether the space's time is up. */
    boolean adopt(SavedSpaceTimer saved) {
        if (bySpace.containsKey(saved.space())) {
            return false;
        } else if (saved.isRunning()) {
            restore(saved);
            return saved.deleteTick() <= clock.now() && !isNamedSpace(saved.space());
        }
        save(saved.startedAt(clock.now() + Math.max(0, clock.secondsToTicks(RETURN_SECONDS) - saved.emptyTicks())));
        return false;
    }

    /** Leaves a space's timer to the next node that reads the space. */
    void forget(String space) {
        var timer = bySpace.remove(space);
        if (timer != null) {
            running.remove(timer);
        }
    }

    /** Returns the refusal for one more timer, or null if there is room for it. */
    public @Nullable Refusal newTimerRefusal() {
        long limit = services.heapBytes() / HEAP_BYTES_PER_TIMER;
        return bySpace.size() < limit
                ? null
                : Refusal.limit("Spaces with delete_after_empty_ticks are limited to " + limit
                        + ", one for each 8 KiB of the server's heap.");
    }

    /** Starts the timer of an instance that has just been created. */
    public void start(Space space, long emptyTicks) {
        save(new SavedSpaceTimer(space.name(), emptyTicks, clock.now() + emptyTicks));
    }

    /** Stops or starts a space's timer, if it has one and its first player has come or its last player has gone. */
    void update(Space space) {
        var timer = bySpace.isEmpty() ? null : bySpace.get(space.name());
        if (timer != null && timer.isRunning() == space.systems().interest().hasPlayers()) {
            save(timer.isRunning() ? timer.stopped() : timer.startedAt(clock.now()));
        }
    }

    void cancel(String space) {
        var timer = bySpace.remove(space);
        if (timer != null) {
            running.remove(timer);
            services.dirtyTracker().erase(timer);
        }
    }

    private void save(SavedSpaceTimer timer) {
        var before = bySpace.put(timer.space(), timer);
        if (before != null) {
            running.remove(before);
        }
        if (timer.isRunning()) {
            running.add(timer);
        }
        services.dirtyTracker().put(timer);
    }

    /** Deletes the spaces whose time is up, oldest first. Those beyond this tick's share wait for the next tick. */
    void deleteDue(Function<String, @Nullable Space> findLoaded, Consumer<String> delete) {
        int work = 0;
        var timer = running.isEmpty() ? null : running.first();
        for (;
                timer != null && timer.deleteTick() <= clock.now() && work < WORK_PER_TICK;
                timer = running.higher(timer)) {
            var space = findLoaded.apply(timer.space());
            work += DELETION_COST
                    + (space == null ? 0 : space.systems().entities().all().size());
            if (isNamedSpace(timer.space())) {
                cancel(timer.space());
            } else if (space == null
                    || !(space.isRestoring() || space.systems().interest().hasPlayers())) {
                delete.accept(timer.space());
            }
        }
    }

    /** The content can take over the name of a saved instance, which then must not be deleted. */
    private boolean isNamedSpace(String name) {
        return services.contentHolder().content().isNamedSpace(name);
    }
}
