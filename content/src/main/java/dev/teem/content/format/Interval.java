package dev.teem.content.format;

/** The numbers from {@code min} to {@code max}, both included. Either end may be infinite. */
public record Interval(double min, double max) {
    public boolean contains(double value) {
        return value >= min && value <= max;
    }
}
