package dev.teem.content.format;

import dev.teem.content.Spelling;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What one reading knows so far: its faults, the names that exist, and what has been made of them. */
public final class Scope {
    private record Named(Class<?> kind, String name) {}

    private final Map<String, Set<String>> namesByNoun = new HashMap<>();
    private final Map<Named, Object> definitions = new HashMap<>();
    private Faults faults;
    private int tickRate = 1;

    public Scope(Faults faults) {
        this.faults = faults;
    }

    public Faults faults() {
        return faults;
    }

    int tickRate() {
        return tickRate;
    }

    public void setTickRate(int tickRate) {
        this.tickRate = tickRate;
    }

    /** Says which names of a kind, such as "block", exist. Until then any name passes. */
    public void declare(String noun, Collection<String> names) {
        namesByNoun.put(noun, new TreeSet<>(names));
    }

    public <T> void define(Class<T> kind, String name, T definition) {
        definitions.put(new Named(kind, name), definition);
    }

    /** The definition of a declared name. Abandons the caller if that definition was itself faulty. */
    public <T> T definition(Class<T> kind, String name) {
        Object definition = definitions.get(new Named(kind, name));
        if (definition == null) {
            throw new Abandoned();
        }
        return kind.cast(definition);
    }

    /** Whether the type reads the value without a fault. Nothing is reported. */
    boolean canRead(Type<?> type, Value value) {
        Faults reported = faults;
        faults = new Faults();
        try {
            return Abandoned.orNull(() -> type.read(value)) != null && faults.isEmpty();
        } finally {
            faults = reported;
        }
    }

    String declaredName(String noun, Value value) {
        String expected = "one " + noun + "'s name";
        String name = value.text(expected);
        Set<String> known = namesByNoun.get(noun);
        if (known == null || known.contains(name) || value.isDefault()) {
            return name;
        }
        if (faults.somethingUnread() || faults.isFull()) {
            throw new Abandoned();
        }
        throw value.isNull() ? value.mustBe(expected) : value.refuse(Spelling.unknown(noun, name, known));
    }
}
