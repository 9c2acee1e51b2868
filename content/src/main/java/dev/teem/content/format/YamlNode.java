package dev.teem.content.format;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A node of parsed YAML, with its location in the file. Scalars stay text, so the schema that reads a scalar decides
 * whether {@code no} is a name or false.
 */
public sealed interface YamlNode {
    SourceLocation location();

    /** A single value as text. {@code plain} is true if it was written without quotes. */
    record Scalar(SourceLocation location, String text, boolean plain) implements YamlNode {
        private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

        /** Whether the YAML 1.2 core schema reads this as null. */
        public boolean isNull() {
            return plain && NULLS.contains(text);
        }
    }

    record Sequence(SourceLocation location, List<YamlNode> items) implements YamlNode {}

    record Mapping(SourceLocation location, Map<String, Entry> entries) implements YamlNode {}

    record Entry(Scalar key, YamlNode value) {}
}
