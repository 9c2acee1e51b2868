package dev.teem.server.admin;

import dev.teem.content.format.Spelling;
import java.util.Collection;
import java.util.Locale;

/** How names and users' text are spelled for an operator. */
final class Words {
    private Words() {}

    /** The spelling of a constant in labels and answers. */
    static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** A sentence that says a name is unknown, and offers the nearest known one. */
    static String unknown(String noun, String name, Collection<String> known) {
        String said = Spelling.unknown(noun, name, known);
        return Character.toUpperCase(said.charAt(0)) + said.substring(1) + (said.endsWith("?") ? "" : ".");
    }

    /** The text with whatever could start a line or steer a terminal escaped as JSON would. Twice is the same as once. */
    static String plain(String text) {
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
