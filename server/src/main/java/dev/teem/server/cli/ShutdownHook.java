package dev.teem.server.cli;

import dev.teem.server.admin.logging.Logs;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/**
 * A JVM shutdown hook for a running command. While it is open, SIGTERM and SIGINT run the command's stop action and
 * exit with the code that it returns, instead of the JVM's 143 or 130.
 */
public final class ShutdownHook implements AutoCloseable {
    /**
     * How long a signal waits for the command to finish starting. Exiting before then loses nothing, since no client
     * has been told anything.
     */
    private static final int START_TIMEOUT_SECONDS = 2;

    private final CompletableFuture<IntSupplier> stop = new CompletableFuture<>();
    private final Thread hook = new Thread(this::stopAndHalt, "teem-stop");

    public ShutdownHook() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /**
     * Sets the stop action, once there is something to stop. The action runs on the hook's thread and returns the exit
     * code.
     */
    public void onStop(IntSupplier action) {
        stop.complete(action);
    }

    private void stopAndHalt() {
        int code = stop.completeOnTimeout(() -> 0, START_TIMEOUT_SECONDS, TimeUnit.SECONDS)
                .join()
                .getAsInt();
        Logs.flush();
        Runtime.getRuntime().halt(code);
    }

    @Override
    public void close() {
        stop.complete(() -> CliException.FAILURE);
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException e) {
            // A signal came first, and its hook ends the process.
        }
    }
}
