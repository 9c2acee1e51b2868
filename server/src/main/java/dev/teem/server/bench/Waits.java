package dev.teem.server.bench;

import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** Waits that end, and that say what they were for. */
final class Waits {
    static final int PATIENCE_SECONDS = 120;

    private Waits() {}

    static <T> T on(String what, Future<T> future) {
        try {
            return future.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw new BenchException(what + " failed", e.getCause() == null ? e : e.getCause());
        } catch (TimeoutException e) {
            throw new BenchException(what + " took over " + PATIENCE_SECONDS + " s");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new BenchException(what + " was interrupted");
        }
    }

    /** Begins them all before it waits for any. */
    static <T> void onAll(String what, List<T> subjects, Function<T, Future<?>> begin) {
        subjects.stream().map(begin).toList().forEach(future -> on(what, future));
    }
}
