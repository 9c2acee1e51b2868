package dev.teem.content.format;

import dev.teem.content.Spelling;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * The schema of a YAML mapping with a fixed set of keys. It reads each key, fills in defaults, reports unknown and
 * missing keys, and passes the values to a function that builds the result.
 */
public final class Form<T> implements Type<T> {
    private final Function<Fields, T> builder;
    private final Map<String, Key<?>> keys = new LinkedHashMap<>();

    public Form(Function<Fields, T> builder, Key<?>... keys) {
        this(builder, List.of(keys));
    }

    public Form(Function<Fields, T> builder, List<? extends Key<?>> keys) {
        this.builder = builder;
        keys.forEach(key -> this.keys.put(key.name(), key));
    }

    @Override
    public T read(Value value) {
        Map<String, Node.Entry> written = value.entries();
        Set<String> meant = reportUnknownKeys(written, value);
        var fields = new Fields(value, !keys.keySet().containsAll(written.keySet()));
        for (Key<?> key : keys.values()) {
            Node.Entry entry = written.get(key.name());
            Node fallback = key.fallback();
            if (entry != null && !key.isLeftOutBy(value.child(entry))) {
                fields.read(key, value.child(entry));
            } else if (meant.contains(key.name())) {
                fields.markFaulty(key);
            } else if (fallback != null) {
                fields.read(key, new Value(fallback, key.name(), value.labelPlace(), true, value.scope()));
            } else if (key.isRequired()) {
                fields.fault(Spelling.quote(value.label()) + " needs '" + key.name() + "'");
                fields.markFaulty(key);
            }
        }
        return builder.apply(fields);
    }

    /**
     * Reports each unknown key. Returns the known keys that were probably meant, so that they are not also reported as
     * missing.
     */
    private Set<String> reportUnknownKeys(Map<String, Node.Entry> written, Value value) {
        var meant = new HashSet<String>();
        written.forEach((name, entry) -> {
            if (!keys.containsKey(name)) {
                value.scope().faults().add(entry.key().place(), Spelling.unknown("key", name, keys.keySet()));
                String nearest = Spelling.nearest(name, keys.keySet());
                if (nearest != null) {
                    meant.add(nearest);
                }
            }
        });
        return meant;
    }

    @Override
    public Map<String, Object> schema() {
        Map<String, Object> properties = Json.object();
        keys.forEach((name, key) -> properties.put(name, key.schema()));
        List<String> required =
                keys.values().stream().filter(Key::isRequired).map(Key::name).toList();
        Object type = required.isEmpty() ? List.of("object", "null") : "object";
        Map<String, Object> schema = Json.object("type", type, "additionalProperties", false);
        if (!required.isEmpty()) {
            schema.put("required", required);
        }
        schema.put("properties", properties);
        return schema;
    }
}
