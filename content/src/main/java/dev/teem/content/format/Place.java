package dev.teem.content.format;

/** A position in a file. Lines and columns count from 1. */
public record Place(String file, int line, int column) {
    public static Place startOf(String file) {
        return new Place(file, 1, 1);
    }

    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
