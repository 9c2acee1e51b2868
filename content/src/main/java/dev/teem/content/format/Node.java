package dev.teem.content.format;

import java.util.List;
import java.util.Map;

/** A piece of YAML. Scalars stay text: the key that reads one decides whether {@code no} is a name or false. */
public sealed interface Node {
    Place place();

    /** {@code plain} is without quotes. */
    record Scalar(Place place, String text, boolean plain) implements Node {}

    record Sequence(Place place, List<Node> items) implements Node {}

    record Mapping(Place place, Map<String, Entry> entries) implements Node {}

    record Entry(Scalar key, Node value) {}
}
