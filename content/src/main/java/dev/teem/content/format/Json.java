package dev.teem.content.format;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Just enough JSON to write the schema: maps, lists, text, numbers and booleans. */
public final class Json {
    private Json() {}

    /** An object that keeps its order, from names and values in turn. */
    public static Map<String, Object> object(Object... namesAndValues) {
        var object = new LinkedHashMap<String, Object>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            object.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return object;
    }

    static Object of(Node node) {
        if (node instanceof Node.Mapping mapping) {
            Map<String, Object> object = object();
            mapping.entries().forEach((name, entry) -> object.put(name, of(entry.value())));
            return object;
        }
        if (node instanceof Node.Sequence list) {
            return list.items().stream().map(Json::of).toList();
        }
        String text = ((Node.Scalar) node).text();
        if (text.equals("true") || text.equals("false")) {
            return Boolean.valueOf(text);
        }
        return text.matches("[0-9.]+") ? new BigDecimal(text) : text;
    }

    public static String write(Object value) {
        return write(value, "") + "\n";
    }

    private static String write(Object value, String indent) {
        if (value instanceof Map<?, ?> object && !object.isEmpty()) {
            String inner = indent + "  ";
            return object.entrySet().stream()
                    .map(entry -> inner + write(entry.getKey(), inner) + ": " + write(entry.getValue(), inner))
                    .collect(Collectors.joining(",\n", "{\n", "\n" + indent + "}"));
        }
        if (value instanceof List<?> list) {
            return list.stream().map(item -> write(item, indent)).collect(Collectors.joining(", ", "[", "]"));
        }
        if (value instanceof String text) {
            return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
        }
        return value instanceof Double number ? Numbers.show(number) : value.toString();
    }
}
