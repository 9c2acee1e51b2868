package dev.teem.content.section;

import dev.teem.content.BehaviorDefinition;
import dev.teem.content.GoalCatalog;
import dev.teem.content.GoalDefinition;
import dev.teem.content.condition.Conditions;
import dev.teem.content.format.Json;
import dev.teem.content.format.ParseContext;
import dev.teem.content.format.ValueSchema;
import dev.teem.content.format.ValueSchemas;
import dev.teem.content.format.YamlFile;
import dev.teem.content.format.YamlNode;
import dev.teem.content.format.YamlValue;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Collectors;

/** Reads the {@code behaviors} section of the content YAML, and the server's built-in behaviors in the same format. */
final class BehaviorsSection {
    static final ValueSchema<BehaviorDefinition> REFERENCE =
            ValueSchema.of(Json.object("$ref", "#/definitions/behavior"), BehaviorsSection::resolve);

    private static final int MAX_BEHAVIORS = 16_384;
    private static final int MAX_GOALS = 64;

    private static final ValueSchema<String> NAME = ValueSchemas.nameOf("behavior");
    private static final ValueSchema<List<GoalDefinition>> GOALS = ValueSchemas.boundedList(
            ValueSchema.of(
                    Json.object("$ref", "#/definitions/goal"),
                    goal -> GoalReader.of(goal.context()).read(goal)),
            MAX_GOALS,
            "goal");

    static final Section<BehaviorDefinition> SECTION = new Section<>(
            "behaviors",
            "behavior",
            BehaviorDefinition.class,
            ValueSchema.of(GOALS.jsonSchema(), BehaviorsSection::behavior),
            "Lists of goals. A creature runs the first goal that may run and has something to do.");

    private BehaviorsSection() {}

    /** Reads the section and returns every behavior, including the catalog's. */
    static SortedMap<String, BehaviorDefinition> read(YamlValue section, GoalCatalog catalog) {
        ParseContext context = section.context();
        new GoalReader(catalog).register(context);
        SECTION.checkSize(section, MAX_BEHAVIORS);
        SortedMap<String, BehaviorDefinition> behaviors = SECTION.read(section);
        SECTION.declareWith(section, catalog.builtInBehaviors().keySet());
        catalog.builtInBehaviors().forEach((name, yaml) -> {
            YamlNode.Entry redefinition = section.entries().get(name);
            if (redefinition != null) {
                context.errors()
                        .add(
                                redefinition.key().location(),
                                "the behavior '" + name + "' is built in and cannot be defined");
            }
            BehaviorDefinition builtIn = readBuiltIn(name, yaml, context);
            behaviors.put(name, builtIn);
            context.define(BehaviorDefinition.class, name, builtIn);
        });
        return behaviors;
    }

    /** Returns the entries of the JSON Schema's {@code definitions} for a behavior's name and for a goal. */
    static Map<String, Object> jsonDefinitions(GoalCatalog catalog) {
        var builtIn = Json.object("enum", List.copyOf(catalog.builtInBehaviors().keySet()));
        return Json.object(
                "behavior",
                Json.object("anyOf", List.of(builtIn, NAME.jsonSchema())),
                "goal",
                new GoalReader(catalog).jsonSchema());
    }

    private static BehaviorDefinition readBuiltIn(String name, String yaml, ParseContext context) {
        YamlNode goals = YamlFile.parse(
                        "built-in behavior " + name, yaml.getBytes(StandardCharsets.UTF_8), context.errors())
                .get(0);
        return behavior(new YamlValue(goals, name, goals.location(), false, context));
    }

    private static BehaviorDefinition resolve(YamlValue value) {
        return value.context().definition(BehaviorDefinition.class, NAME.read(value));
    }

    private static BehaviorDefinition behavior(YamlValue value) {
        List<GoalDefinition> goals = GOALS.read(value);
        List<YamlValue> written = value.items();
        for (int i = 1; i < goals.size(); i++) {
            checkCanRun(goals.get(i), goals.subList(0, i), written.get(i));
        }
        return new BehaviorDefinition(value.label(), goals);
    }

    /** Reports a goal if, whenever its condition holds, one of the higher goals is sure to run instead. */
    private static void checkCanRun(GoalDefinition goal, List<GoalDefinition> higherGoals, YamlValue written) {
        List<GoalDefinition> rivals = higherGoals.stream()
                .filter(higher -> higher.type().alwaysActive()
                        || (higher.type().equals(goal.type()) && higher.values().equals(goal.values())))
                .toList();
        if (Conditions.isCoveredBy(
                goal.when(), rivals.stream().map(GoalDefinition::when).toList())) {
            String names = rivals.stream()
                    .map(rival -> "'" + rival.type().name() + "'")
                    .distinct()
                    .collect(Collectors.joining(" or "));
            written.addError(
                    "the goal '" + goal.type().name() + "' can never run: " + names + " above it always runs instead");
        }
    }
}
