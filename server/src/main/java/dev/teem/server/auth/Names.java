package dev.teem.server.auth;

/** The length of names that users choose, and their spelling in a log. */
public final class Names {
    public static final int MAX_CHARACTERS = 64;

    private static final int MAX_QUOTED_CHARACTERS = 256;

    private Names() {}

    /** Counts characters as people do: an emoji is one, not two. */
    public static boolean fits(String name, int characters) {
        return name.length() <= characters || name.codePointCount(0, name.length()) <= characters;
    }

    /** The text in quotes, cut short if long, with whatever could start a line or steer a terminal escaped. */
    public static String quoted(String text) {
        var quoted = new StringBuilder("\"");
        text.codePoints().limit(MAX_QUOTED_CHARACTERS).forEach(character -> escape(character, quoted));
        return quoted.append(fits(text, MAX_QUOTED_CHARACTERS) ? "\"" : "...\"").toString();
    }

    private static void escape(int character, StringBuilder out) {
        switch (Character.getType(character)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> out.append(String.format("\\u%04x", character));
            default -> {
                if (character == '"' || character == '\\') {
                    out.append('\\');
                }
                out.appendCodePoint(character);
            }
        }
    }
}
