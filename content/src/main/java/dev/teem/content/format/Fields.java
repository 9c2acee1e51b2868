package dev.teem.content.format;

import dev.teem.content.Spelling;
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
 * The parsed values of one YAML mapping, by the keys of its {@link Form}. Asking for a value that had an error throws
 * {@link Abandoned}, so whatever depends on it is skipped without a second error.
 */
public final class Fields {
    private final Value whole;
    private final boolean hasUnknownKeys;
    private final Map<String, Value> values = new HashMap<>();
    private final Map<String, Object> results = new HashMap<>();
    private final Set<String> faulty = new HashSet<>();

    Fields(Value whole, boolean hasUnknownKeys) {
        this.whole = whole;
        this.hasUnknownKeys = hasUnknownKeys;
    }

    void read(Key<?> key, Value value) {
        values.put(key.name(), value);
        try {
            results.put(key.name(), key.type().read(value));
        } catch (Abandoned e) {
            markFaulty(key);
        }
    }

    void markFaulty(Key<?> key) {
        faulty.add(key.name());
    }

    /** Returns the key under which the mapping stands, which for a definition is its name. */
    public String name() {
        return whole.label();
    }

    public Place place() {
        return whole.labelPlace();
    }

    public Scope scope() {
        return whole.scope();
    }

    /** Returns the value of a key that is required or has a default. */
    public <T> T get(Key<T> key) {
        return Objects.requireNonNull(find(key), key.name());
    }

    public <T> T get(Key<T> key, T otherwise) {
        T found = find(key);
        return found == null ? otherwise : found;
    }

    @SuppressWarnings("unchecked") // The value was read by this key's schema.
    public <T> @Nullable T find(Key<T> key) {
        if (faulty.contains(key.name())) {
            throw new Abandoned();
        }
        return (T) results.get(key.name());
    }

    /** Returns the value of whichever of these keys is given, or null if none is. Giving several is an error. */
    public <T> @Nullable T oneOf(List<Key<T>> keys) {
        List<Key<T>> given =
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

    public <T> T exactlyOneOf(List<Key<T>> keys) {
        T found = oneOf(keys);
        if (found != null) {
            return found;
        }
        if (!hasUnknownKeys) {
            String names = keys.stream().map(Key::name).collect(Collectors.joining(", "));
            fault(Spelling.quote(name()) + " needs one of " + names);
        }
        throw new Abandoned();
    }

    /** Runs a check across several keys. The check ends silently if it asks for a value that had an error. */
    public void check(Consumer<Fields> check) {
        Abandoned.orNull(() -> {
            check.accept(this);
            return this;
        });
    }

    /**
     * Throws {@link Abandoned} if the mapping has an unknown key. That key is probably misspelled, and its missing
     * value would mislead later checks.
     */
    public void requireKnownKeys() {
        if (hasUnknownKeys) {
            throw new Abandoned();
        }
    }

    /** Records an error about the whole mapping. */
    public void fault(String message) {
        scope().faults().add(whole.labelPlace(), message);
    }

    /** Records an error at a key's value, or at the mapping if the key was left out. */
    public void fault(Key<?> key, String message) {
        scope().faults().add(placeOf(key), message);
    }

    /** Returns the location of a key's value, or of the mapping if the key was left out. */
    public Place placeOf(Key<?> key) {
        Value value = values.get(key.name());
        return value == null ? whole.labelPlace() : value.place();
    }

    /** Records an error at a key's value, and returns the exception for the caller to throw. */
    public Abandoned refuse(Key<?> key, String message) {
        fault(key, message);
        return new Abandoned();
    }
}
