package dev.teem.server.auth;

/** The length of names that users choose, and the spelling of their text in a log or a terminal. */
public final class Names {
    public static final int MAX_CHARACTERS = 64;

    /** The longest {@code sub} that OpenID Connect allows. */
    public static final int MAX_SUBJECT_CHARACTERS = 255;

    private static final int MAX_QUOTED_CHARACTERS = 256;

    private Names() {}

    /** Counts characters as people do: an emoji is one, not two. */
    public static boolean fits(String name, int characters) {
        return name.length() <= characters || name.codePointCount(0, name.length()) <= characters;
    }

    /** The {@link #plain} text in quotes, cut short if long. */
    public static String quoted(String text) {
        String shown = fits(text, MAX_QUOTED_CHARACTERS)
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MAX_QUOTED_CHARACTERS)) + "...";
        return '"' + plain(shown.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
    }

    /** The text with whatever could start a line or steer a terminal escaped as JSON would. Twice is the same as once. */
    public static String plain(String text) {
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
