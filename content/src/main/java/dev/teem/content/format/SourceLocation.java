package dev.teem.content.format;

/** A position in a file. Lines and columns count from 1. */
public record SourceLocation(String file, int line, int column) {
    public static SourceLocation startOf(String file) {
        return new SourceLocation(file, 1, 1);
    }

    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
