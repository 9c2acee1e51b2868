package dev.teem.server.net.validation;

import dev.teem.protocol.v1.Box;
import dev.teem.protocol.v1.Cell;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Position;
import dev.teem.protocol.v1.Signal;
import dev.teem.server.auth.UserText;
import org.jspecify.annotations.Nullable;

/**
 * Holds the protocol's fixed limits, and validates the kinds of value that many messages share. Each check returns a
 * failure, or null if the value is valid.
 */
public final class ProtocolLimits {
    public static final int MAX_HELLO_MESSAGE_BYTES = 8 << 10;
    public static final int MAX_PLAYER_MESSAGE_BYTES = 64 << 10;
    public static final int MAX_HOST_MESSAGE_BYTES = 4 << 20;
    static final int MAX_BATCH_COMMANDS = 10_000;
    static final int MAX_BATCH_VALUES = 250_000;
    public static final int MAX_EDITED_CELLS = 1 << 20;
    static final int MAX_WATCHED_REGIONS = 4096;
    public static final int MAX_RADIUS = 3;
    public static final int MAX_TERRAIN_RADIUS = 12;
    static final int MAX_SIGNAL_BYTES = 4096;
    static final int MAX_ATTRIBUTE_BYTES = 4096;

    private static final int MAX_COORDINATE_BLOCKS = 4_000_000;
    private static final int UNITS_PER_BLOCK = 256;
    /** Keys are made of several names, such as {@code <space>/<key>}. */
    private static final int MAX_KEY_CHARACTERS = 256;

    private ProtocolLimits() {}

    static @Nullable Failure first(@Nullable Failure one, @Nullable Failure other) {
        return one != null ? one : other;
    }

    static @Nullable Failure first(@Nullable Failure... failures) {
        for (Failure failure : failures) {
            if (failure != null) {
                return failure;
            }
        }
        return null;
    }

    public static @Nullable Failure name(String field, String name) {
        return text(field, name, UserText.MAX_CHARACTERS);
    }

    static @Nullable Failure requiredName(String field, String name) {
        return name.isEmpty() ? Failures.missing(field) : name(field, name);
    }

    static @Nullable Failure key(String field, String key) {
        return text(field, key, MAX_KEY_CHARACTERS);
    }

    static @Nullable Failure atMost(String field, int unsigned, int limit) {
        return unsigned >= 0 && unsigned <= limit ? null : Failures.limit(field + " is over the limit of " + limit);
    }

    /** Checks that a uint32 fits an int. Java reads the upper half of its range as negative. */
    static @Nullable Failure count(String field, int unsigned) {
        return atMost(field, unsigned, Integer.MAX_VALUE);
    }

    /** Rejects {@code Integer.MIN_VALUE}, which cannot be negated. */
    static @Nullable Failure signed(String field, int value) {
        return value != Integer.MIN_VALUE
                ? null
                : Failures.limit(field + " is beyond the limit of " + Integer.MAX_VALUE + " each way");
    }

    static @Nullable Failure finite(String field, float value) {
        return Float.isFinite(value) ? null : Failures.limit(field + " must be finite");
    }

    static @Nullable Failure position(String field, boolean present, Position at) {
        return point(field, present, at.getX(), at.getY(), at.getZ(), MAX_COORDINATE_BLOCKS * UNITS_PER_BLOCK);
    }

    static @Nullable Failure cell(String field, boolean present, Cell cell) {
        return point(field, present, cell.getX(), cell.getY(), cell.getZ(), MAX_COORDINATE_BLOCKS);
    }

    static @Nullable Failure box(String field, Box box) {
        Cell min = box.getMin();
        Cell max = box.getMax();
        Failure corners = first(cell(field + ".min", box.hasMin(), min), cell(field + ".max", box.hasMax(), max));
        if (corners == null && (min.getX() > max.getX() || min.getY() > max.getY() || min.getZ() > max.getZ())) {
            return Failures.malformed(field + ".min is above " + field + ".max");
        }
        return corners;
    }

    /**
     * Returns how many cubes with a side of {@code 1 << shift} blocks a valid box touches. The result is a double
     * because it may not fit a long.
     */
    static double countCubes(Box box, int shift) {
        Cell min = box.getMin();
        Cell max = box.getMax();
        return ((max.getX() >> shift) - (min.getX() >> shift) + 1.0)
                * ((max.getY() >> shift) - (min.getY() >> shift) + 1.0)
                * ((max.getZ() >> shift) - (min.getZ() >> shift) + 1.0);
    }

    static @Nullable Failure signal(Signal signal) {
        if (signal.getPayload().size() > MAX_SIGNAL_BYTES) {
            return Failures.limit("a signal's payload is over the limit of " + Failures.formatSize(MAX_SIGNAL_BYTES));
        }
        return name("topic", signal.getTopic());
    }

    private static @Nullable Failure text(String field, String text, int characters) {
        return UserText.fits(text, characters)
                ? null
                : Failures.limit(field + " is over the limit of " + characters + " characters");
    }

    private static @Nullable Failure point(String field, boolean present, long x, long y, long z, int limit) {
        if (!present) {
            return Failures.missing(field);
        }
        if (Math.abs(x) > limit || Math.abs(y) > limit || Math.abs(z) > limit) {
            return Failures.limit(field + " is beyond the coordinate limit of 4,000,000 blocks each way");
        }
        return null;
    }
}
