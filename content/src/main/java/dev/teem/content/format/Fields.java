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

/** The values of one {@link Form}, all read already. Asking for a faulty one abandons the asker. */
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

    /** The name that is being defined. */
    public String name() {
        return whole.label();
    }

    public Place place() {
        return whole.labelPlace();
    }

    public Scope scope() {
        return whole.scope();
    }

    /** The value of a key that is required or has a default. */
    public <T> T get(Key<T> key) {
        return Objects.requireNonNull(find(key), key.name());
    }

    public <T> T get(Key<T> key, T otherwise) {
        T found = find(key);
        return found == null ? otherwise : found;
    }

    @SuppressWarnings("unchecked") // It was read by this key's type.
    public <T> @Nullable T find(Key<T> key) {
        if (faulty.contains(key.name())) {
            throw new Abandoned();
        }
        return (T) results.get(key.name());
    }

    /** The value of whichever of these keys is given, or null. More than one is a fault. */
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

    /** Runs a check across keys, which ends quietly if it comes to a faulty one. */
    public void check(Consumer<Fields> check) {
        Abandoned.orNull(() -> {
            check.accept(this);
            return this;
        });
    }

    /** Abandons the caller if a key was misspelled, since its absence would mislead whatever checks the result. */
    public void requireKnownKeys() {
        if (hasUnknownKeys) {
            throw new Abandoned();
        }
    }

    /** Records a fault of the whole mapping. */
    public void fault(String message) {
        scope().faults().add(whole.labelPlace(), message);
    }

    /** Records a fault at a key's value, or at the whole if the key was left out. */
    public void fault(Key<?> key, String message) {
        scope().faults().add(placeOf(key), message);
    }

    /** Where a key's value is, or the whole if the key was left out. */
    public Place placeOf(Key<?> key) {
        Value value = values.get(key.name());
        return value == null ? whole.labelPlace() : value.place();
    }

    /** Records a fault at a key's value, and gives what to throw. */
    public Abandoned refuse(Key<?> key, String message) {
        fault(key, message);
        return new Abandoned();
    }
}
