package dev.teem.server.admin.world;

import dev.teem.server.core.World;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.CommandResponse;
import dev.teem.server.save.PlayerRecords;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lets code in the same process, such as the console and the live map, query and change the running world. Any thread
 * may call it, and no call blocks.
 *
 * <p>A future may complete on the tick thread, so slow follow-up work belongs on another thread. A future that fails
 * for a reason that an operator should read fails with {@link DeclinedException}.
 */
public interface WorldHandle {
    /** Runs the commands as one batch. The future completes once the batch's changes are saved. */
    CompletableFuture<CommandResponse> submit(List<Command> commands);

    /**
     * Runs a query on the tick thread, between two ticks. The query must be quick and must not change the world. It may
     * throw.
     */
    <T> CompletableFuture<T> query(Function<World, T> query);

    /**
     * Runs a read of the players' saved records on a background thread. The records are at least as new as this call. The
     * read may throw.
     */
    <T> CompletableFuture<T> readPlayers(Function<PlayerRecords, T> read);

    /** Reads the content files again and applies either all of the changes or none. */
    CompletableFuture<ReloadResult> reload();

    /**
     * Writes a backup into {@code dir}, or into {@code --backup-dir} if that is null. The future yields the backup's
     * file.
     */
    CompletableFuture<Path> backup(@Nullable Path dir);

    HealthStatus healthStatus();

    default ReloadStatus reloadStatus() {
        return ReloadStatus.NONE;
    }

    /** Returns the nodes that serve this world. The other methods concern only this node, apart from {@link #reload}. */
    default Cluster cluster() {
        return new Cluster();
    }

    /** Returns what a future has failed with, without the wrapper that its later stages add. */
    static Throwable causeOf(Throwable fault) {
        return fault instanceof CompletionException && fault.getCause() != null ? fault.getCause() : fault;
    }

    /**
     * The outcome of reloading the world's content files.
     *
     * @param faults why the new content was not applied; empty if it was
     */
    record ReloadResult(List<String> faults) {}

    /**
     * How the reloads since this server's start have ended.
     *
     * @param reloads how many have succeeded
     * @param faults why the last reload was refused; empty if it was not
     */
    record ReloadStatus(long reloads, List<String> faults) {
        public static final ReloadStatus NONE = new ReloadStatus(0, List.of());

        private static final int MAX_FAULTS = 20;

        /** Returns the status after one more reload. It keeps the first faults, and counts the rest in a last line. */
        public ReloadStatus after(ReloadResult result) {
            var kept = new ArrayList<>(result.faults.stream().limit(MAX_FAULTS).toList());
            if (result.faults.size() > MAX_FAULTS) {
                kept.add("... and " + (result.faults.size() - MAX_FAULTS) + " more");
            }
            return new ReloadStatus(kept.isEmpty() ? reloads + 1 : reloads, List.copyOf(kept));
        }
    }

    /**
     * Whether the world is still being restored, whether its ticks advance, whether saving works, and whether this
     * server is a node that is leaving its cluster.
     */
    record HealthStatus(boolean restoring, boolean ticking, boolean saving, boolean draining) {
        public HealthStatus(boolean restoring, boolean ticking, boolean saving) {
            this(restoring, ticking, saving, false);
        }
    }

    /** An exception that carries a {@link Refusal}, so that a future can fail with it. It has no stack trace. */
    final class DeclinedException extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final Refusal.Code code;

        public DeclinedException(Refusal refusal) {
            super(refusal.message(), null, false, false);
            this.code = refusal.code();
        }

        public Refusal refusal() {
            return new Refusal(code, String.valueOf(getMessage()));
        }
    }
}
