package dev.teem.content;

/** A mistake in a world's content files, with its location. Lines and columns count from 1. */
public record ContentError(String file, int line, int column, String message) {
    /** Returns one line, {@code file:line:column: message}, with control characters escaped. */
    @Override
    public String toString() {
        var out = new StringBuilder();
        for (char c : (file + ":" + line + ":" + column + ": " + message).toCharArray()) {
            out.append(Character.isISOControl(c) ? String.format("\\u%04x", (int) c) : String.valueOf(c));
        }
        return out.toString();
    }
}
