package dev.teem.server.tools.bench;

import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/**
 * Waits for futures with a timeout. A failure becomes a {@link BenchException} that names what was being waited for.
 */
final class Waits {
    static final int TIMEOUT_SECONDS = 120;

    private Waits() {}

    static <T> T await(String what, Future<T> future) {
        try {
            return future.get(TIMEOUT_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw new BenchException(what + " failed", e.getCause() == null ? e : e.getCause());
        } catch (TimeoutException e) {
            throw new BenchException(what + " took over " + TIMEOUT_SECONDS + " s");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new BenchException(what + " was interrupted");
        }
    }

    /** Starts an operation for every subject, and only then waits for all of them. */
    static <T> void awaitAll(String what, List<T> subjects, Function<T, Future<?>> begin) {
        subjects.stream().map(begin).toList().forEach(future -> await(what, future));
    }
}
