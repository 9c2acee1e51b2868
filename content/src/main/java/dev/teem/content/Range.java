package dev.teem.content;

/** The whole numbers from {@code min} to {@code max}, both included. */
public record Range(int min, int max) {
    public Range {
        if (min > max) {
            throw new IllegalArgumentException("min " + min + " is above max " + max);
        }
    }

    public static Range of(int value) {
        return new Range(value, value);
    }
}
