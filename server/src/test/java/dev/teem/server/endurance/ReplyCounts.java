package dev.teem.server.endurance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.client.TeemException;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Result;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletionException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Counts what a server accepted and refused. Any thread may count. */
final class ReplyCounts {
    /** A command is not found when the one that should have made its subject was refused. */
    private static final Set<Failure.Code> REFUSALS =
            Set.of(Failure.Code.CODE_LIMIT, Failure.Code.CODE_REFUSED, Failure.Code.CODE_NOT_FOUND);

    private static final Pattern NUMBER = Pattern.compile("-?\\d[\\d,]*");

    /** By the message without its numbers, so that there are few. */
    private final Map<String, Long> failures = new TreeMap<>();

    private final Set<String> faults = new TreeSet<>();
    private long accepted;

    synchronized boolean countReply(@Nullable Throwable thrown) {
        if (thrown == null) {
            accepted++;
        } else if ((thrown instanceof CompletionException ? thrown.getCause() : thrown)
                instanceof TeemException failed) {
            count(failed.failure());
        } else {
            faults.add(thrown.toString());
        }
        return thrown == null;
    }

    synchronized List<Result> countResults(@Nullable List<Result> results, @Nullable Throwable thrown) {
        if (results == null) {
            countReply(thrown);
            return List.of();
        }
        for (Result result : results) {
            if (result.hasFailure()) {
                count(result.getFailure());
            } else {
                accepted++;
            }
        }
        return results;
    }

    private void count(Failure failure) {
        String kind =
                failure.getCode() + ": " + NUMBER.matcher(failure.getMessage()).replaceAll("N");
        failures.merge(kind, 1L, Long::sum);
        if (!REFUSALS.contains(failure.getCode())) {
            faults.add(kind);
        }
    }

    /** Any other failure means that the load was not legal, or that the server hung up on a client that kept the rules. */
    synchronized void check() {
        assertThat(faults).as("the failures that are not refusals").isEmpty();
        assertThat(accepted).as("the requests and commands that were accepted").isPositive();
    }

    @Override
    public synchronized String toString() {
        var text = new StringBuilder(String.format(Locale.ROOT, ": %,d accepted", accepted));
        failures.forEach((kind, times) -> text.append(String.format(Locale.ROOT, "%n    %,d times %s", times, kind)));
        return text.toString();
    }
}
