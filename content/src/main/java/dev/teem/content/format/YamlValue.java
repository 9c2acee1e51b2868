package dev.teem.content.format;

import dev.teem.content.NameSuggester;
import java.util.List;
import java.util.Map;

/**
 * A YAML node together with what a schema needs to read it and to report an error in it.
 *
 * @param label the key under which the node stands
 * @param labelLocation the location of that key, or of the node itself if it is an item of a list
 * @param isDefault whether the node is the default of a key that was left out
 */
public record YamlValue(
        YamlNode node, String label, SourceLocation labelLocation, boolean isDefault, ParseContext context) {

    public static YamlValue of(YamlNode.Entry entry, ParseContext context) {
        return new YamlValue(entry.value(), entry.key().text(), entry.key().location(), false, context);
    }

    public SourceLocation location() {
        return isDefault || isBlank() ? labelLocation : node.location();
    }

    /** Whether nothing was written after the key. */
    public boolean isBlank() {
        return node instanceof YamlNode.Scalar scalar
                && scalar.plain()
                && scalar.text().isEmpty();
    }

    public boolean isMapping() {
        return node instanceof YamlNode.Mapping;
    }

    public void addError(String message) {
        context.errors().add(location(), message);
    }

    /** Records an error at this value, and returns the exception for the caller to throw. */
    public SkipValueException refuse(String message) {
        addError(message);
        return new SkipValueException();
    }

    /**
     * Records the error that this value is not what was expected, and returns the exception for the caller to throw.
     */
    public SkipValueException mustBe(String expected) {
        String found = node instanceof YamlNode.Scalar scalar
                ? NameSuggester.quote(scalar.text())
                : isMapping() ? "a mapping" : "a list";
        return refuse(
                NameSuggester.quote(label) + " must be " + expected + (isNull() ? ", but is empty" : ", not " + found));
    }

    public String text(String expected) {
        if (node instanceof YamlNode.Scalar scalar && !isBlank()) {
            return scalar.text();
        }
        throw mustBe(expected);
    }

    /** Returns the items of a list. A null counts as an empty list, and any other value as a list of one item. */
    public List<YamlValue> items() {
        if (node instanceof YamlNode.Sequence list) {
            return list.items().stream()
                    .map(item ->
                            new YamlValue(item, label, isDefault ? labelLocation : item.location(), isDefault, context))
                    .toList();
        }
        return isNull() ? List.of() : List.of(this);
    }

    /** Returns the entries of a mapping, in the order written. A null counts as an empty mapping. */
    public Map<String, YamlNode.Entry> entries() {
        if (node instanceof YamlNode.Mapping mapping) {
            return mapping.entries();
        }
        if (isNull()) {
            return Map.of();
        }
        throw mustBe("a mapping of keys to values");
    }

    public YamlValue child(YamlNode.Entry entry) {
        return isDefault
                ? new YamlValue(entry.value(), entry.key().text(), labelLocation, true, context)
                : of(entry, context);
    }

    /** Whether this is blank or another of YAML's spellings of null. */
    public boolean isNull() {
        return node instanceof YamlNode.Scalar scalar && scalar.isNull();
    }
}
