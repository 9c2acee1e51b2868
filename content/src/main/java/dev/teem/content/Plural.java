package dev.teem.content;

/** Writes a count with its noun for a message, such as "1 tick" or "2 ticks". */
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
}
