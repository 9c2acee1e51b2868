package dev.teem.server.runtime;

import dev.teem.server.admin.world.Cluster;
import dev.teem.server.admin.world.WorldHandle;
import dev.teem.server.core.World;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.CommandResponse;
import dev.teem.server.core.command.console.ConsoleCommands;
import dev.teem.server.save.PlayerRecords;
import dev.teem.server.save.WorldPersistence;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The server's implementation of {@link WorldHandle}. It exists before the world has been restored, so that the admin port can
 * open early, and it declines every request until {@link #open} is called.
 */
final class DeferredWorldHandle implements WorldHandle {
    private static final Refusal RESTORING = Refusal.unavailable("The server is still restoring its world.");

    /** The parts of the running server to which requests are delegated. */
    record Backend(
            TickLoop loop,
            TickCallQueue calls,
            WorldPersistence persistence,
            Reloads reloads,
            BackupSchedule backups) {}

    private final PlayerRecordReads playerReads = new PlayerRecordReads();
    private final Cluster cluster = new Cluster();
    private volatile @Nullable Backend backend;

    void open(Backend backend) {
        this.backend = backend;
    }

    @Override
    public CompletableFuture<CommandResponse> submit(List<Command> commands) {
        return whenOpen(open -> open.calls.submit(commands));
    }

    @Override
    public <T> CompletableFuture<T> query(Function<World, T> query) {
        return whenOpen(open -> open.calls.query(query));
    }

    @Override
    public <T> CompletableFuture<T> readPlayers(Function<PlayerRecords, T> read) {
        return whenOpen(open -> playerReads.submit(open.calls, open.persistence.playerRecords(), read));
    }

    @Override
    public CompletableFuture<ReloadResult> reload() {
        return whenOpen(open -> open.reloads.reload());
    }

    /**
     * Saves first, so that the backup includes the current tick. The backup is taken even if the save fails, because a
     * failing data disk makes it all the more valuable.
     */
    @Override
    public CompletableFuture<Path> backup(@Nullable Path dir) {
        return whenOpen(open ->
                open.calls.submit(List.of(new ConsoleCommands.Save())).thenCompose(saved -> open.backups.takeNow(dir)));
    }

    @Override
    public HealthStatus healthStatus() {
        Backend open = backend;
        return open == null
                ? new HealthStatus(true, false, false)
                : new HealthStatus(false, open.loop.isTicking(), open.persistence.isSaving(), open.loop.isDraining());
    }

    @Override
    public ReloadStatus reloadStatus() {
        Backend open = backend;
        return open == null ? ReloadStatus.NONE : open.reloads.status();
    }

    @Override
    public Cluster cluster() {
        return cluster;
    }

    private <T> CompletableFuture<T> whenOpen(Function<Backend, CompletableFuture<T>> request) {
        Backend open = backend;
        return open == null ? CompletableFuture.failedFuture(new DeclinedException(RESTORING)) : request.apply(open);
    }
}
