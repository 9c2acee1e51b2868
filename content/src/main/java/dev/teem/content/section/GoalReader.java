package dev.teem.content.section;

import dev.teem.content.GoalCatalog;
import dev.teem.content.GoalDefinition;
import dev.teem.content.GoalType;
import dev.teem.content.NameSuggester;
import dev.teem.content.condition.Condition;
import dev.teem.content.condition.Conditions;
import dev.teem.content.format.Json;
import dev.teem.content.format.ObjectSchema;
import dev.teem.content.format.ParseContext;
import dev.teem.content.format.ParsedFields;
import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.ValueSchemas;
import dev.teem.content.format.YamlNode;
import dev.teem.content.format.YamlValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads one goal of a behavior. Its {@code do} key selects a {@link GoalType}, which says what other keys it has. */
final class GoalReader {
    private static final String DO = "do";
    private static final SchemaKey<Condition> WHEN =
            SchemaKey.optional("when", Conditions.GOAL.schema(), "When it may run; default always.");

    private final GoalCatalog catalog;
    private final Map<String, ObjectSchema<GoalDefinition>> schemasByName = new TreeMap<>();

    GoalReader(GoalCatalog catalog) {
        this.catalog = catalog;
        catalog.types().forEach(type -> schemasByName.put(type.name(), schemaOf(type)));
    }

    /** Makes this the reader that {@link #of} returns. */
    void register(ParseContext context) {
        context.define(GoalReader.class, "", this);
    }

    static GoalReader of(ParseContext context) {
        return context.definition(GoalReader.class, "");
    }

    /** Returns the names of the goals that take a building's resident home. */
    List<String> goalsForResidents() {
        return catalog.types().stream()
                .filter(GoalType::forResidents)
                .map(GoalType::name)
                .toList();
    }

    Map<String, Object> jsonSchema() {
        return Json.object(
                "anyOf",
                schemasByName.values().stream().map(ObjectSchema::jsonSchema).toList());
    }

    GoalDefinition read(YamlValue goal) {
        if (!goal.isMapping()) {
            throw goal.mustBe("a list of goals, each written as {do: NAME}");
        }
        YamlNode.Entry entry = goal.entries().get(DO);
        if (entry == null) {
            throw goal.refuse("a goal needs 'do'");
        }
        YamlValue written = goal.child(entry);
        String name = written.text("one goal's name");
        ObjectSchema<GoalDefinition> schema = schemasByName.get(name);
        if (schema == null) {
            throw written.refuse(NameSuggester.unknownMessage("goal", name, schemasByName.keySet()));
        }
        // The name becomes the label, so that a message about a missing key names the goal.
        return schema.read(new YamlValue(goal.node(), name, goal.location(), false, goal.context()));
    }

    private static ObjectSchema<GoalDefinition> schemaOf(GoalType type) {
        var keys = new ArrayList<SchemaKey<?>>();
        keys.add(SchemaKey.required(DO, ValueSchemas.word(type.name()), type.description()));
        keys.add(WHEN);
        type.parameters().forEach(parameter -> keys.add(parameter.key()));
        return new ObjectSchema<>(fields -> goal(type, fields), keys);
    }

    private static GoalDefinition goal(GoalType type, ParsedFields fields) {
        fields.requireKnownKeys();
        var values = new HashMap<String, Object>();
        type.parameters().forEach(parameter -> values.put(parameter.name(), fields.get(parameter.key())));
        return new GoalDefinition(type, fields.get(WHEN, Condition.ALWAYS), values);
    }
}
