package dev.teem.content;

import java.util.List;

/** Writes counts for messages, such as "1 tick", "2 ticks" or "a, b and 3 more". */
public final class Plural {
    private Plural() {}

    /** Returns the count and the noun, which takes an "s" unless the count is 1. */
    public static String count(long n, String noun) {
        return count(n, noun, noun + "s");
    }

    /** Returns the count and a noun with an irregular plural, such as "entity" and "entities". */
    public static String count(long n, String singular, String plural) {
        return n + " " + (n == 1 ? singular : plural);
    }

    /** Lists the first {@code max} names, and counts the rest. */
    public static String listUpTo(int max, List<String> names) {
        return names.size() <= max
                ? String.join(", ", names)
                : String.join(", ", names.subList(0, max)) + " and " + (names.size() - max) + " more";
    }
}
