package dev.teem.content.format;

import dev.teem.content.NameSuggester;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * The state of one reading of a world's content: the errors so far, the names that exist, the definitions already built
 * and the tick rate. Schemas use it to resolve references and to convert times to ticks.
 */
public final class ParseContext {
    private final Map<String, Set<String>> namesByNoun = new HashMap<>();
    private final Map<Class<?>, Map<String, Object>> definitionsByKind = new HashMap<>();
    private final Map<String, String> unknownNameMessages = new HashMap<>();
    private ErrorCollector errors;
    private int tickRate = 1;

    public ParseContext(ErrorCollector errors) {
        this.errors = errors;
    }

    public ErrorCollector errors() {
        return errors;
    }

    public int tickRate() {
        return tickRate;
    }

    public void setTickRate(int tickRate) {
        this.tickRate = tickRate;
    }

    /** Declares which names of a kind, such as "block", exist. Until then, any name of that kind is accepted. */
    public void declare(String noun, Collection<String> names) {
        namesByNoun.put(noun, new TreeSet<>(names));
    }

    public <T> void define(Class<T> kind, String name, T definition) {
        definitionsOf(kind).put(name, definition);
    }

    /** Returns a value derived from the definition of this name. It is computed on the first call and then cached. */
    public <T> T computeOnce(Class<T> kind, String name, Supplier<T> derive) {
        return kind.cast(definitionsOf(kind).computeIfAbsent(name, key -> derive.get()));
    }

    private Map<String, Object> definitionsOf(Class<?> kind) {
        return definitionsByKind.computeIfAbsent(kind, key -> new HashMap<>());
    }

    /** Returns the definition of a declared name. Throws {@link SkipValueException} if that definition itself had an error. */
    public <T> T definition(Class<T> kind, String name) {
        Object definition = definitionsOf(kind).get(name);
        if (definition == null) {
            throw new SkipValueException();
        }
        return kind.cast(definition);
    }

    /** Returns whether the schema reads the value without an error. Nothing is reported. */
    boolean canRead(ValueSchema<?> type, YamlValue value) {
        ErrorCollector reported = errors;
        errors = new ErrorCollector();
        try {
            return SkipValueException.orNull(() -> type.read(value)) != null && errors.isEmpty();
        } finally {
            errors = reported;
        }
    }

    String declaredName(String noun, YamlValue value) {
        String expected = "one " + noun + "'s name";
        String name = value.text(expected);
        Set<String> known = namesByNoun.get(noun);
        if (known == null || known.contains(name) || value.isDefault()) {
            return name;
        }
        if (errors.hasUnreadableContent() || errors.isFull()) {
            throw new SkipValueException();
        }
        if (value.isNull()) {
            throw value.mustBe(expected);
        }
        // An alias can repeat one misspelling a million times, and a suggestion looks through every known name.
        throw value.refuse(unknownNameMessages.computeIfAbsent(
                noun + " " + name, key -> NameSuggester.unknownMessage(noun, name, known)));
    }
}
