package dev.teem.content.format;

import dev.teem.content.Cell;
import dev.teem.content.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Schemas for the values in content files other than numbers: booleans, names, references, cells and collections. */
public final class Types {
    private static final Pattern NAME_PATTERN = Pattern.compile("^[A-Za-z0-9_-]{1,64}$");
    private static final String NAME_RULE = "1 to 64 ASCII letters, digits, - and _";

    public static final Type<Boolean> FLAG = Type.of(Json.object("type", "boolean"), Types::flag);
    public static final Type<String> NAME =
            Type.of(Json.object("type", "string", "pattern", NAME_PATTERN.pattern()), Types::name);
    public static final Type<Cell> CELL = cell(Numbers.COORDINATE, Numbers.COORDINATE);

    private Types() {}

    private static boolean flag(Value value) {
        return switch (value.text("true or false").toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw value.mustBe("true or false");
        };
    }

    private static String name(Value value) {
        String name = value.text("a name");
        if (!NAME_PATTERN.matcher(name).matches()) {
            throw value.mustBe("a name of " + NAME_RULE);
        }
        return name;
    }

    public static Type<String> text(int maxLength) {
        return Type.of(Json.object("type", "string", "maxLength", maxLength), value -> {
            String text = value.text("text");
            if (text.length() > maxLength) {
                throw value.mustBe("at most " + maxLength + " characters");
            }
            return text;
        });
    }

    /** Returns a schema that reads one of these words, ignoring case. */
    public static Type<String> word(String... words) {
        List<String> known = List.of(words);
        return Type.of(Json.object("enum", known), value -> {
            String word = value.text(String.join(" or ", known));
            if (!known.contains(word.toLowerCase(Locale.ROOT))) {
                throw value.refuse(Spelling.unknown(value.label(), word, known));
            }
            return word.toLowerCase(Locale.ROOT);
        });
    }

    /** Returns a schema that reads a name that the {@link Scope} declares for this noun, such as "block". */
    public static Type<String> nameOf(String noun) {
        return Type.of(NAME.schema(), value -> value.scope().declaredName(noun, value));
    }

    /**
     * Returns a schema that reads a declared name and gives its definition. The section that defines it must have been
     * read already.
     */
    public static <T> Type<T> reference(String noun, Class<T> kind) {
        return Type.of(
                NAME.schema(),
                value -> value.scope().definition(kind, value.scope().declaredName(noun, value)));
    }

    public static Type<Cell> cell(Type<Integer> across, Type<Integer> up) {
        return tuple(List.of("x", "y", "z"), List.of(across, up, across))
                .map(parts -> new Cell(parts.get(0), parts.get(1), parts.get(2)));
    }

    /** Returns a schema that reads a list with exactly one number for each of the named parts. */
    public static Type<List<Integer>> tuple(List<String> parts, List<Type<Integer>> types) {
        int size = parts.size();
        var items = types.stream().map(Type::schema).toList();
        return Type.of(Json.object("type", "array", "minItems", size, "maxItems", size, "items", items), value -> {
            if (!(value.node() instanceof Node.Sequence list)) {
                throw value.mustBe(parts.toString());
            }
            if (list.items().size() != size) {
                throw value.refuse(Spelling.quote(value.label()) + " must be " + size + " numbers, " + parts);
            }
            List<Value> given = value.items();
            return readAll(
                    IntStream.range(0, size).boxed().toList(), i -> types.get(i).read(given.get(i)));
        });
    }

    /** Returns a schema that reads a list, or a single item without the brackets. */
    public static <T> Type<List<T>> list(Type<T> item) {
        var array = Json.object("type", List.of("array", "null"), "items", item.schema());
        var schema = isName(item) ? Json.object("anyOf", List.of(array, item.schema())) : array;
        return Type.of(schema, value -> readAll(itemsOf(value, item), item::read));
    }

    private static boolean isName(Type<?> type) {
        return type.schema().equals(NAME.schema());
    }

    /** A null is an empty list, unless it is a list of names and something is named "null". */
    private static List<Value> itemsOf(Value list, Type<?> item) {
        return list.isNull() && isName(item) && list.scope().canRead(item, list) ? List.of(list) : list.items();
    }

    /** Returns a schema that reads a list of at least one item, with no duplicates. */
    public static <T> Type<List<T>> distinctList(Type<T> item) {
        return Type.of(list(item).schema(), value -> {
            List<Value> items = itemsOf(value, item);
            if (items.isEmpty()) {
                throw value.refuse(Spelling.quote(value.label()) + " must list at least one");
            }
            var seen = new HashSet<String>();
            return readAll(items, each -> {
                T result = item.read(each);
                // Compare a reference by its name: its definition may be too large to hash for every list that it is
                // in.
                if (!seen.add(each.node() instanceof Node.Scalar name ? name.text() : result.toString())) {
                    throw each.refuse(Spelling.quote(value.label()) + " lists this twice");
                }
                return result;
            });
        });
    }

    /** Returns a schema that reads a mapping whose keys are any text. */
    public static <T> Type<Map<String, T>> dictionary(Type<T> item) {
        var schema = Json.object("type", List.of("object", "null"), "additionalProperties", item.schema());
        return Type.of(schema, value -> {
            var read = readAll(
                    value.entries().values(), entry -> Map.entry(entry.key().text(), item.read(value.child(entry))));
            var dictionary = new TreeMap<String, T>();
            read.forEach(entry -> dictionary.put(entry.getKey(), entry.getValue()));
            return dictionary;
        });
    }

    /** Returns a schema that reads a mapping from names to their definitions, sorted by name. */
    public static <T> Type<Map<String, T>> definitions(Type<T> definition) {
        Type<Map<String, T>> named = dictionary(Type.of(definition.schema(), value -> {
            if (!NAME_PATTERN.matcher(value.label()).matches()) {
                value.scope()
                        .faults()
                        .add(value.labelPlace(), "a name is " + NAME_RULE + ", not " + Spelling.quote(value.label()));
            }
            return definition.read(value);
        }));
        var schema = new LinkedHashMap<>(named.schema());
        schema.put("propertyNames", Json.object("pattern", NAME_PATTERN.pattern()));
        return Type.of(schema, named::read);
    }

    static <T> Type<T> oneOrMapping(Type<T> one, Type<T> mapping) {
        return Type.of(Json.object("anyOf", List.of(one.schema(), mapping.schema())), value -> {
            if (value.node() instanceof Node.Sequence) {
                throw value.mustBe("one value or {min: a, max: b}");
            }
            return value.isMapping() ? mapping.read(value) : one.read(value);
        });
    }

    /** Reads every item, going on past a bad item so that the errors of the others are found too. */
    private static <S, T> List<T> readAll(Collection<S> sources, Function<S, T> reader) {
        var results = new ArrayList<T>(sources.size());
        for (S source : sources) {
            T result = Abandoned.orNull(() -> reader.apply(source));
            if (result != null) {
                results.add(result);
            }
        }
        if (results.size() < sources.size()) {
            throw new Abandoned();
        }
        return results;
    }
}
