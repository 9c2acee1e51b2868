package dev.teem.content.format;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.core.util.Separators.Spacing;
import tools.jackson.databind.json.JsonMapper;

/** Helpers that build and write the content format's JSON Schema, from maps, lists, strings, numbers and booleans. */
public final class Json {
    private Json() {}

    /** Returns an ordered JSON object from alternating names and values. */
    public static Map<String, Object> object(Object... namesAndValues) {
        var object = new LinkedHashMap<String, Object>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            object.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return object;
    }

    static Object of(YamlNode node) {
        if (node instanceof YamlNode.Mapping mapping) {
            Map<String, Object> object = object();
            mapping.entries().forEach((name, entry) -> object.put(name, of(entry.value())));
            return object;
        }
        if (node instanceof YamlNode.Sequence list) {
            return list.items().stream().map(Json::of).toList();
        }
        String text = ((YamlNode.Scalar) node).text();
        if (text.equals("true") || text.equals("false")) {
            return Boolean.valueOf(text);
        }
        return text.matches("[0-9.]+") ? new BigDecimal(text) : text;
    }

    /** Writes each member of an object on its own line, and each array on one line. */
    public static String write(Object value) {
        var separators = Separators.createDefaultInstance()
                .withObjectNameValueSpacing(Spacing.AFTER)
                .withArrayElementSpacing(Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator("");
        var layout = new DefaultPrettyPrinter(separators)
                .withObjectIndenter(new DefaultIndenter("  ", "\n"))
                .withArrayIndenter(DefaultPrettyPrinter.NopIndenter.instance());
        return JsonMapper.shared()
                        .writer()
                        .with(layout)
                        .with(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
                        .writeValueAsString(value)
                + "\n";
    }
}
