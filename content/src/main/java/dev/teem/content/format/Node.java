package dev.teem.content.format;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A node of parsed YAML, with its location in the file. Scalars stay text, so the schema that reads a scalar decides
 * whether {@code no} is a name or false.
 */
public sealed interface Node {
    Place place();

    /** A single value as text. {@code plain} is true if it was written without quotes. */
    record Scalar(Place place, String text, boolean plain) implements Node {
        private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

        /** Whether the YAML 1.2 core schema reads this as null. */
        public boolean isNull() {
            return plain && NULLS.contains(text);
        }
    }

    record Sequence(Place place, List<Node> items) implements Node {}

    record Mapping(Place place, Map<String, Entry> entries) implements Node {}

    record Entry(Scalar key, Node value) {}
}
