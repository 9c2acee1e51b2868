package dev.teem.server.auth;

/** Limits the length of names that users choose, and escapes user-supplied text for logs and terminals. */
public final class UserText {
    public static final int MAX_CHARACTERS = 64;

    /** The longest {@code sub} that OpenID Connect allows. */
    public static final int MAX_SUBJECT_CHARACTERS = 255;

    private static final int MAX_QUOTED_CHARACTERS = 256;

    private UserText() {}

    /**
     * Returns whether a name is within the limit. It counts code points, so an emoji is one character rather than two.
     */
    public static boolean fits(String name, int characters) {
        return name.length() <= characters || name.codePointCount(0, name.length()) <= characters;
    }

    /** Returns the text in quotes, escaped as by {@link #escaped}, and truncated if it is long. */
    public static String quoted(String text) {
        String shown = fits(text, MAX_QUOTED_CHARACTERS)
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MAX_QUOTED_CHARACTERS)) + "...";
        return '"' + escaped(shown.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
    }

    /**
     * Escapes, as JSON would, every character that could start a new line or control a terminal. Escaping twice gives
     * the same result as escaping once.
     */
    public static String escaped(String text) {
        var plain = new StringBuilder(text.length());
        text.codePoints().forEach(character -> {
            if (isUnsafe(character)) {
                for (char unit : Character.toChars(character)) {
                    plain.append(String.format("\\u%04x", (int) unit));
                }
            } else {
                plain.appendCodePoint(character);
            }
        });
        return plain.toString();
    }

    private static boolean isUnsafe(int character) {
        return switch (Character.getType(character)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> true;
            default -> false;
        };
    }
}
