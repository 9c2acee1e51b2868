package dev.teem.content.format;

import dev.teem.content.NameSuggester;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The parsed values of one YAML mapping, by the keys of its {@link ObjectSchema}. Asking for a value that had an error throws
 * {@link SkipValueException}, so whatever depends on it is skipped without a second error.
 */
public final class ParsedFields {
    private final YamlValue mapping;
    private final boolean hasUnknownKeys;
    private final Map<String, YamlValue> values = new HashMap<>();
    private final Map<String, Object> results = new HashMap<>();
    private final Set<String> invalidKeys = new HashSet<>();

    ParsedFields(YamlValue mapping, boolean hasUnknownKeys) {
        this.mapping = mapping;
        this.hasUnknownKeys = hasUnknownKeys;
    }

    void read(SchemaKey<?> key, YamlValue value) {
        values.put(key.name(), value);
        try {
            results.put(key.name(), key.valueSchema().read(value));
        } catch (SkipValueException e) {
            markInvalid(key);
        }
    }

    void markInvalid(SchemaKey<?> key) {
        invalidKeys.add(key.name());
    }

    /** Returns the key under which the mapping stands, which for a definition is its name. */
    public String name() {
        return mapping.label();
    }

    public SourceLocation location() {
        return mapping.labelLocation();
    }

    public ParseContext context() {
        return mapping.context();
    }

    /** Returns the value of a key that is required or has a default. */
    public <T> T get(SchemaKey<T> key) {
        return Objects.requireNonNull(find(key), key.name());
    }

    public <T> T get(SchemaKey<T> key, T otherwise) {
        T found = find(key);
        return found == null ? otherwise : found;
    }

    @SuppressWarnings("unchecked") // The value was read by this key's schema.
    public <T> @Nullable T find(SchemaKey<T> key) {
        if (invalidKeys.contains(key.name())) {
            throw new SkipValueException();
        }
        return (T) results.get(key.name());
    }

    /** Returns whether the content gives this key, as opposed to leaving it out. */
    public boolean isWritten(SchemaKey<?> key) {
        YamlValue value = values.get(key.name());
        return value != null && !value.isDefault();
    }

    /** Returns the value of whichever of these keys is given, or null if none is. Giving several is an error. */
    public <T> @Nullable T oneOf(List<SchemaKey<T>> keys) {
        List<SchemaKey<T>> given =
                keys.stream().filter(key -> values.containsKey(key.name())).toList();
        if (given.size() > 1) {
            String both = "'" + given.get(0).name() + "' and '" + given.get(1).name() + "'";
            throw refuse(given.get(1), both + " exclude each other");
        }
        return keys.stream()
                .map(this::find)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    public <T> T exactlyOneOf(List<SchemaKey<T>> keys) {
        T found = oneOf(keys);
        if (found != null) {
            return found;
        }
        if (!hasUnknownKeys) {
            String names = keys.stream().map(SchemaKey::name).collect(Collectors.joining(", "));
            addError(NameSuggester.quote(name()) + " needs one of " + names);
        }
        throw new SkipValueException();
    }

    /** Runs a check across several keys. The check ends silently if it asks for a value that had an error. */
    public void check(Consumer<ParsedFields> check) {
        SkipValueException.orNull(() -> {
            check.accept(this);
            return this;
        });
    }

    /**
     * Throws {@link SkipValueException} if the mapping has an unknown key. That key is probably misspelled, and its missing
     * value would mislead later checks.
     */
    public void requireKnownKeys() {
        if (hasUnknownKeys) {
            throw new SkipValueException();
        }
    }

    /** Records an error about the whole mapping. */
    public void addError(String message) {
        context().errors().add(mapping.labelLocation(), message);
    }

    /** Records an error at a key's value, or at the mapping if the key was left out. */
    public void addError(SchemaKey<?> key, String message) {
        context().errors().add(locationOf(key), message);
    }

    /** Returns the location of a key's value, or of the mapping if the key was left out. */
    public SourceLocation locationOf(SchemaKey<?> key) {
        YamlValue value = values.get(key.name());
        return value == null ? mapping.labelLocation() : value.location();
    }

    /** Records an error at a key's value, and returns the exception for the caller to throw. */
    public SkipValueException refuse(SchemaKey<?> key, String message) {
        addError(key, message);
        return new SkipValueException();
    }
}
