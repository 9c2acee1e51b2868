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
public record Traits(
        int health, int damage, int armor, double speed, List<Drop> drops, SortedMap<String, String> attributes) {
    public Traits {
        drops = List.copyOf(drops);
        // An unmodifiable map is not wrapped again, so that many variants share their archetype's attributes.
        attributes = Collections.unmodifiableSortedMap(attributes);
    }
}
