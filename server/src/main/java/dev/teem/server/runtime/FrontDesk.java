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

/** The desk of a server. It is there before the world is, and declines everything until it {@link #open opens}. */
final class FrontDesk implements Desk {
    private static final Refusal RESTORING = Refusal.unavailable("The server is still restoring its world.");

    /** What is behind the desk once the world runs. */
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

    /** It saves first, to hold this very tick. If the data's disk fails, a backup of what it has is wanted all the more. */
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
