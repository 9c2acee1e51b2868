package dev.teem.content;

/** Something wrong with content, and where. Lines and columns count from 1. */
public record Fault(String file, int line, int column, String message) {
    /** One line, {@code file:line:column: message}, with control characters spelled out. */
    @Override
    public String toString() {
        var out = new StringBuilder();
        for (char c : (file + ":" + line + ":" + column + ": " + message).toCharArray()) {
            out.append(Character.isISOControl(c) ? String.format("\\u%04x", (int) c) : String.valueOf(c));
        }
        return out.toString();
    }
}
