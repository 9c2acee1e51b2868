package dev.teem.server.runtime;

import dev.teem.server.admin.Desk;
import dev.teem.server.core.World;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Answer;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.Orders;
import dev.teem.server.save.Vault;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The server's implementation of {@link Desk}. It exists before the world has been restored, so that the admin port can
 * open early, and it declines every request until {@link #open} is called.
 */
final class FrontDesk implements Desk {
    private static final Refusal RESTORING = Refusal.unavailable("The server is still restoring its world.");

    /** The parts of the running server to which requests are delegated. */
    record Office(TickLoop loop, Callers callers, Vault vault, Reloads reloads, BackupSchedule backups) {}

    private volatile @Nullable Office office;

    void open(Office office) {
        this.office = office;
    }

    @Override
    public CompletableFuture<Answer> submit(List<Command> commands) {
        return whenOpen(open -> open.callers.submit(commands));
    }

    @Override
    public <T> CompletableFuture<T> ask(Function<World, T> question) {
        return whenOpen(open -> open.callers.ask(question));
    }

    @Override
    public CompletableFuture<Reloaded> reload() {
        return whenOpen(open -> open.reloads.reload());
    }

    /**
     * Saves first, so that the backup includes the current tick. The backup is taken even if the save fails, because a
     * failing data disk makes it all the more valuable.
     */
    @Override
    public CompletableFuture<Path> backup(@Nullable Path dir) {
        return whenOpen(open ->
                open.callers.submit(List.of(new Orders.Save())).thenCompose(saved -> open.backups.takeNow(dir)));
    }

    @Override
    public Vitality vitality() {
        Office open = office;
        return open == null
                ? new Vitality(true, false, false)
                : new Vitality(false, open.loop.isTicking(), open.vault.isSaving());
    }

    private <T> CompletableFuture<T> whenOpen(Function<Office, CompletableFuture<T>> request) {
        Office open = office;
        return open == null ? CompletableFuture.failedFuture(new Declined(RESTORING)) : request.apply(open);
    }
}
