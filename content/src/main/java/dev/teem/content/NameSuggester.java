package dev.teem.content;

import java.util.Collection;
import java.util.Locale;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Writes error messages for unknown names, with a "did you mean" suggestion found by edit distance. */
public final class NameSuggester {
    private static final int MAX_LISTED_NAMES = 16;
    private static final int MAX_QUOTED_CHARS = 80;

    /** The most pairs of characters that one search compares. */
    private static final int MAX_STEPS = 1_000_000;

    private NameSuggester() {}

    /**
     * Returns a message that a name is unknown. It suggests the nearest known name, or else lists them all if they are
     * few.
     */
    public static String unknownMessage(String noun, String name, Collection<String> known) {
        String message = "unknown " + noun + " " + quote(name);
        String nearest = nearest(name, known);
        if (nearest != null) {
            return message + "; did you mean " + quote(nearest) + "?";
        }
        if (known.isEmpty()) {
            return message + "; there are none";
        }
        return known.size() > MAX_LISTED_NAMES
                ? message
                : message + "; expected " + String.join(", ", new TreeSet<>(known));
    }

    /** Returns the message of {@link #unknownMessage} as a sentence, with a capital letter and a full stop. */
    public static String unknownSentence(String noun, String name, Collection<String> known) {
        String said = unknownMessage(noun, name, known);
        return "U" + said.substring(1) + (said.endsWith("?") ? "" : ".");
    }

    /** Quotes a user's text for a message, and cuts it short if it is long. */
    public static String quote(String text) {
        return "'" + (text.length() > MAX_QUOTED_CHARS ? text.substring(0, MAX_QUOTED_CHARS) + "..." : text) + "'";
    }

    /**
     * Returns the closest known name, or null if none is close. The search is bounded, so among very many names it may
     * miss the closest.
     */
    public static @Nullable String nearest(String name, Collection<String> known) {
        if (name.length() > MAX_QUOTED_CHARS) {
            return null;
        }
        String lower = name.toLowerCase(Locale.ROOT);
        String best = null;
        int bestEdits = 1 + (name.length() + 1) / 3 + (name.length() < 2 ? 1 : 0);
        long steps = 0;
        for (var candidates = known.iterator(); candidates.hasNext() && steps < MAX_STEPS; ) {
            String candidate = candidates.next();
            steps += 1 + candidate.length();
            if (Math.abs(candidate.length() - name.length()) < bestEdits) {
                // Generated names share long prefixes, which need no edits and are skipped.
                String other = candidate.toLowerCase(Locale.ROOT);
                int shared = sharedPrefixLength(lower, other);
                steps += (long) (lower.length() - shared) * (other.length() - shared);
                int edits = editDistance(lower.substring(shared), other.substring(shared));
                if (edits < bestEdits) {
                    best = candidate;
                    bestEdits = edits;
                }
            }
        }
        return best;
    }

    private static int sharedPrefixLength(String a, String b) {
        int length = 0;
        while (length < Math.min(a.length(), b.length()) && a.charAt(length) == b.charAt(length)) {
            length++;
        }
        return length;
    }

    /** Returns the edit distance, counting insertions, deletions, replacements and swaps of neighboring characters. */
    private static int editDistance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
