package dev.teem.server.admin;

import dev.teem.server.core.World;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Answer;
import dev.teem.server.core.command.Command;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The way into a running world. Any thread may call it, and no call blocks. A future may complete on the tick thread, so
 * slow work belongs on another; one that fails for a reason that an operator should read fails with {@link Declined}.
 */
public interface Desk {
    /** Runs one batch. It completes once what the batch changed is saved. */
    CompletableFuture<Answer> submit(List<Command> commands);

    /** Runs a question on the tick thread, between two ticks. It must only read, and be quick; it may throw. */
    <T> CompletableFuture<T> ask(Function<World, T> question);

    /** Reads the content again and applies it whole, or not at all. */
    CompletableFuture<Reloaded> reload();

    /** Takes a backup into a folder, or with null into {@code --backup-dir}, and gives its file. */
    CompletableFuture<Path> backup(@Nullable Path dir);

    Vitality vitality();

    /** What came of a reload. It was applied if there is no fault. */
    record Reloaded(List<String> faults) {}

    /** Whether the world is still being restored, whether its ticks advance, and whether saving works. */
    record Vitality(boolean restoring, boolean ticking, boolean saving) {}

    /** Carries a refusal through a future. */
    final class Declined extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final Refusal.Code code;

        public Declined(Refusal refusal) {
            super(refusal.message(), null, false, false);
            this.code = refusal.code();
        }

        public Refusal refusal() {
            return new Refusal(code, String.valueOf(getMessage()));
        }
    }
}
