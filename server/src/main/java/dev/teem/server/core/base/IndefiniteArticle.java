package dev.teem.server.core.base;

import java.util.regex.Pattern;

/** Puts "a" or "an" before a name from the content, going by how English words with that spelling mostly sound. */
public final class IndefiniteArticle {
    private static final Pattern VOWEL_SOUND = Pattern.compile("(?i)(?!uni|eu|ewe)[aeiou]");

    private IndefiniteArticle() {}

    /** Returns the noun with its indefinite article, such as "a boar" or "an owl". */
    public static String indefinite(String noun) {
        return (VOWEL_SOUND.matcher(noun).lookingAt() ? "an " : "a ") + noun;
    }
}
