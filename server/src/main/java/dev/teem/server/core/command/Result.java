package dev.teem.server.core.command;

import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.reservation.Outcome;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A known verdict.
 *
 * @param id the entity that was made, or 0
 * @param inventory the whole inventory, after a command on it
 */
public record Result(
        @Nullable Refusal refusal, long id, @Nullable Outcome reservation, Map<String, Integer> inventory)
        implements Verdict {
    public static final Result DONE = new Result(null, 0, null, Map.of());

    /** The tags, lengths and numbers of a result, or of one item in it. */
    private static final int FIELD_BYTES = 8;

    /** Done if there is no refusal. */
    public static Result of(@Nullable Refusal refusal) {
        return refusal == null ? DONE : new Result(refusal, 0, null, Map.of());
    }

    static Result made(long id) {
        return new Result(null, id, null, Map.of());
    }

    /** Estimates its size in a reply. */
    public int wireBytes() {
        int bytes = FIELD_BYTES + (refusal == null ? 0 : refusal.message().length());
        for (String item : inventory.keySet()) {
            bytes += FIELD_BYTES + item.getBytes(StandardCharsets.UTF_8).length;
        }
        return bytes;
    }

    @Override
    public Result result() {
        return this;
    }
}
