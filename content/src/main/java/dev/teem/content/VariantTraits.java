package dev.teem.content;

import java.util.Collections;
import java.util.List;
import java.util.SortedMap;

/**
 * The values of an archetype that each of its variants may replace.
 *
 * @param speed in blocks per second
 * @param attributes the text values that a creature starts with; none is empty
 */
public record VariantTraits(
        int health, int damage, int armor, double speed, List<LootEntry> drops, SortedMap<String, String> attributes) {
    /** The most that the names and values of one entity's attributes may hold together, in UTF-8. */
    public static final int MAX_ATTRIBUTE_BYTES = 4096;

    public VariantTraits {
        drops = List.copyOf(drops);
        // An unmodifiable map is not wrapped again, so that many variants share their archetype's attributes.
        attributes = Collections.unmodifiableSortedMap(attributes);
    }
}
