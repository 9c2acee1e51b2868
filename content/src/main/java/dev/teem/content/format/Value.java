package dev.teem.content.format;

import dev.teem.content.Spelling;
import java.util.List;
import java.util.Map;

/**
 * A node as it is being read.
 *
 * @param label the key that it stands under
 * @param labelPlace where that key is, or the node itself for an item of a list
 * @param isDefault whether it stands in for a key that was left out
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

    /** Records a fault, and gives what to throw. */
    public Abandoned refuse(String message) {
        fault(message);
        return new Abandoned();
    }

    /** Records that this is not what it must be, and gives what to throw. */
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

    /** The items of a list. Anything else is a list of one, and nothing is an empty one. */
    public List<Value> items() {
        if (node instanceof Node.Sequence list) {
            return list.items().stream()
                    .map(item -> new Value(item, label, isDefault ? labelPlace : item.place(), isDefault, scope))
                    .toList();
        }
        return isNull() ? List.of() : List.of(this);
    }

    /** The entries of a mapping, in the order written. Nothing is an empty one. */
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
