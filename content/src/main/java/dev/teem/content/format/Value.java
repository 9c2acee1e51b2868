package dev.teem.content.format;

import dev.teem.content.Spelling;
import java.util.List;
import java.util.Map;

/**
 * A YAML node together with what a schema needs to read it and to report an error in it.
 *
 * @param label the key under which the node stands
 * @param labelPlace the location of that key, or of the node itself if it is an item of a list
 * @param isDefault whether the node is the default of a key that was left out
 */
public record Value(Node node, String label, Place labelPlace, boolean isDefault, Scope scope) {

    public static Value of(Node.Entry entry, Scope scope) {
        return new Value(entry.value(), entry.key().text(), entry.key().place(), false, scope);
    }

    public Place place() {
        return isDefault || isBlank() ? labelPlace : node.place();
    }

    /** Whether nothing was written after the key. */
    public boolean isBlank() {
        return node instanceof Node.Scalar scalar
                && scalar.plain()
                && scalar.text().isEmpty();
    }

    public boolean isMapping() {
        return node instanceof Node.Mapping;
    }

    public void fault(String message) {
        scope.faults().add(place(), message);
    }

    /** Records an error at this value, and returns the exception for the caller to throw. */
    public Abandoned refuse(String message) {
        fault(message);
        return new Abandoned();
    }

    /**
     * Records the error that this value is not what was expected, and returns the exception for the caller to throw.
     */
    public Abandoned mustBe(String expected) {
        String found = node instanceof Node.Scalar scalar
                ? Spelling.quote(scalar.text())
                : isMapping() ? "a mapping" : "a list";
        return refuse(
                Spelling.quote(label) + " must be " + expected + (isNull() ? ", but is empty" : ", not " + found));
    }

    public String text(String expected) {
        if (node instanceof Node.Scalar scalar && !isBlank()) {
            return scalar.text();
        }
        throw mustBe(expected);
    }

    /** Returns the items of a list. A null counts as an empty list, and any other value as a list of one item. */
    public List<Value> items() {
        if (node instanceof Node.Sequence list) {
            return list.items().stream()
                    .map(item -> new Value(item, label, isDefault ? labelPlace : item.place(), isDefault, scope))
                    .toList();
        }
        return isNull() ? List.of() : List.of(this);
    }

    /** Returns the entries of a mapping, in the order written. A null counts as an empty mapping. */
    public Map<String, Node.Entry> entries() {
        if (node instanceof Node.Mapping mapping) {
            return mapping.entries();
        }
        if (isNull()) {
            return Map.of();
        }
        throw mustBe("a mapping of keys to values");
    }

    public Value child(Node.Entry entry) {
        return isDefault ? new Value(entry.value(), entry.key().text(), labelPlace, true, scope) : of(entry, scope);
    }

    /** Whether this is blank or another of YAML's spellings of null. */
    public boolean isNull() {
        return node instanceof Node.Scalar scalar && scalar.isNull();
    }
}
