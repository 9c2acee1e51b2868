package dev.teem.server.runtime;

import dev.teem.server.core.World;
import dev.teem.server.save.NodePersistence;
import dev.teem.server.save.WorldPersistence;
import dev.teem.storage.StorageException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Stops a node's ticks and queries once other nodes have taken over its units. Replies about saved state do not depend
 * on this, since they wait for a commit, which the fence refuses. Tick thread only, apart from {@link #onExpelled}.
 */
final class OwnershipGuard {
    /** Other nodes wait much longer than this before they fence a silent node. */
    static final Duration MAX_PAUSE = Duration.ofSeconds(3);

    /** A commit that hangs must not stop the ticks for longer than this. */
    private static final long MAX_WAIT_NANOS = TimeUnit.SECONDS.toNanos(3);

    private static final long WAIT_STEP_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final World world;
    private final WorldPersistence persistence;
    private final NodePersistence node;
    private final long maxPauseNanos;

    private long lastCheckNanos = System.nanoTime();
    private volatile @Nullable String expulsion;

    OwnershipGuard(World world, WorldPersistence persistence, NodePersistence node, Duration maxPause) {
        maxPauseNanos = maxPause.toNanos();
        this.world = world;
        this.persistence = persistence;
        this.node = node;
    }

    void onExpelled(String reason) {
        expulsion = reason;
    }

    /**
     * Throws if this node is known to be fenced. After a pause of the process or of the tick thread, it first commits
     * to find out. If the database does not answer, the node goes on.
     */
    void check() {
        long startNanos = System.nanoTime();
        if (startNanos - lastCheckNanos > maxPauseNanos) {
            persistence.save(world.checkpoint());
            while (node.confirmedNanos() - startNanos < 0
                    && !persistence.isFailing()
                    && expulsion == null
                    && System.nanoTime() - startNanos < MAX_WAIT_NANOS) {
                LockSupport.parkNanos(WAIT_STEP_NANOS);
            }
            startNanos = System.nanoTime();
        }
        lastCheckNanos = startNanos;
        node.requireNotFenced();
        String reason = expulsion;
        if (reason != null) {
            throw new StorageException(StorageException.Reason.FENCED, reason);
        }
    }
}
