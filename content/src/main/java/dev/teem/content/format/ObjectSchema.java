package dev.teem.content.format;

import dev.teem.content.NameSuggester;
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
public final class ObjectSchema<T> implements ValueSchema<T> {
    private final Function<ParsedFields, T> builder;
    private final Map<String, SchemaKey<?>> keys = new LinkedHashMap<>();

    public ObjectSchema(Function<ParsedFields, T> builder, SchemaKey<?>... keys) {
        this(builder, List.of(keys));
    }

    public ObjectSchema(Function<ParsedFields, T> builder, List<? extends SchemaKey<?>> keys) {
        this.builder = builder;
        keys.forEach(key -> this.keys.put(key.name(), key));
    }

    @Override
    public T read(YamlValue value) {
        Map<String, YamlNode.Entry> written = value.entries();
        Set<String> meant = reportUnknownKeys(written, value);
        var fields = new ParsedFields(value, !keys.keySet().containsAll(written.keySet()));
        for (SchemaKey<?> key : keys.values()) {
            YamlNode.Entry entry = written.get(key.name());
            YamlNode fallback = key.defaultValue();
            if (entry != null && !key.isOmittedBy(value.child(entry))) {
                fields.read(key, value.child(entry));
            } else if (meant.contains(key.name())) {
                fields.markInvalid(key);
            } else if (fallback != null) {
                fields.read(key, new YamlValue(fallback, key.name(), value.labelLocation(), true, value.context()));
            } else if (key.isRequired()) {
                fields.addError(NameSuggester.quote(value.label()) + " needs '" + key.name() + "'");
                fields.markInvalid(key);
            }
        }
        return builder.apply(fields);
    }

    /**
     * Reports each unknown key. Returns the known keys that were probably meant, so that they are not also reported as
     * missing.
     */
    private Set<String> reportUnknownKeys(Map<String, YamlNode.Entry> written, YamlValue value) {
        var meant = new HashSet<String>();
        written.forEach((name, entry) -> {
            if (!keys.containsKey(name)) {
                value.context()
                        .errors()
                        .add(entry.key().location(), NameSuggester.unknownMessage("key", name, keys.keySet()));
                String nearest = NameSuggester.nearest(name, keys.keySet());
                if (nearest != null) {
                    meant.add(nearest);
                }
            }
        });
        return meant;
    }

    @Override
    public Map<String, Object> jsonSchema() {
        Map<String, Object> properties = Json.object();
        keys.forEach((name, key) -> properties.put(name, key.jsonSchema()));
        List<String> required = keys.values().stream()
                .filter(SchemaKey::isRequired)
                .map(SchemaKey::name)
                .toList();
        Object type = required.isEmpty() ? List.of("object", "null") : "object";
        Map<String, Object> schema = Json.object("type", type, "additionalProperties", false);
        if (!required.isEmpty()) {
            schema.put("required", required);
        }
        schema.put("properties", properties);
        return schema;
    }
}
