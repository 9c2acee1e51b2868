package dev.teem.server.cli;

import dev.teem.server.admin.Logs;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** While it is open, SIGTERM and SIGINT end the process with a code of the command's choosing, not the JVM's 143. */
final class Signals implements AutoCloseable {
    /** A start that takes longer than this is abandoned, which loses nothing: no client has been told anything. */
    private static final int START_PATIENCE_SECONDS = 2;

    private final CompletableFuture<IntSupplier> stop = new CompletableFuture<>();
    private final Thread hook = new Thread(this::stopAndHalt, "teem-stop");

    Signals() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** Says how to stop, once there is something to stop. It gives the exit code, on another thread. */
    void onStop(IntSupplier action) {
        stop.complete(action);
    }

    private void stopAndHalt() {
        int code = stop.completeOnTimeout(() -> 0, START_PATIENCE_SECONDS, TimeUnit.SECONDS)
                .join()
                .getAsInt();
        Logs.flush();
        Runtime.getRuntime().halt(code);
    }

    @Override
    public void close() {
        stop.complete(() -> Failed.FAILURE);
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException e) {
            // A signal came first, and its hook ends the process.
        }
    }
}
