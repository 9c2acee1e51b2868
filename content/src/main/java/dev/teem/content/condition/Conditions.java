package dev.teem.content.condition;

import dev.teem.content.format.Json;
import dev.teem.content.format.ObjectSchema;
import dev.teem.content.format.ParsedFields;
import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.ValueSchema;
import dev.teem.content.format.ValueSchemas;
import dev.teem.content.format.YamlValue;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Reads spawn conditions from YAML. They are written as a mapping of leaf conditions, such as {@code light}, and of
 * {@code all}, {@code any} and {@code not}. Every entry of the mapping must hold.
 */
public final class Conditions {
    /** The key of every leaf condition, in the order in which they are tested. The costly conditions come last. */
    private static final List<SchemaKey<Clause>> LEAF_KEYS = List.of(
            TimeCondition.KEY,
            HeightCondition.KEY,
            GroundCondition.KEY,
            BiomeCondition.KEY,
            SkyCondition.KEY,
            LightCondition.KEY,
            PlayerDistanceCondition.KEY,
            NearbyCondition.KEY);

    private static final ValueSchema<Clause> NESTED =
            ValueSchema.of(Json.object("$ref", "#/definitions/conditions"), Conditions::readClause);
    private static final List<SchemaKey<Clause>> KEYS =
            Stream.concat(LEAF_KEYS.stream(), connectives()).toList();
    private static final ObjectSchema<Clause> OBJECT_SCHEMA = new ObjectSchema<>(Conditions::combine, KEYS);

    /** Reads a mapping of conditions, and refuses it if no cell can meet it. */
    public static final ValueSchema<Condition> SCHEMA = NESTED.where(
                    clause -> !ContradictionChecker.isContradictory(clause),
                    clause -> "these conditions contradict themselves: no cell can meet them"
                            + (clause.name().isBlank() ? "" : " (" + clause.name() + ")"))
            .map(clause -> clause.equals(new Clause.All(List.of())) ? Condition.ALWAYS : clause);

    private Conditions() {}

    /** Returns the JSON Schema that {@code #/definitions/conditions} refers to. */
    public static Map<String, Object> jsonSchema() {
        return OBJECT_SCHEMA.jsonSchema();
    }

    private static Stream<SchemaKey<Clause>> connectives() {
        ValueSchema<List<Clause>> parts = ValueSchemas.list(NESTED);
        ValueSchema<List<Clause>> choices =
                parts.where(list -> !list.isEmpty(), list -> "'any' must list at least one");
        return Stream.of(
                SchemaKey.optional("all", parts.map(Conditions::allOf), "Conditions that must all hold."),
                SchemaKey.optional("any", choices.<Clause>map(Clause.Any::new), "Conditions of which one must hold."),
                SchemaKey.optional("not", NESTED.<Clause>map(Clause.Not::new), "A condition that must not hold."));
    }

    private static Clause readClause(YamlValue value) {
        return OBJECT_SCHEMA.read(value);
    }

    private static Clause combine(ParsedFields fields) {
        fields.requireKnownKeys();
        return allOf(KEYS.stream().map(fields::find).filter(Objects::nonNull).toList());
    }

    private static Clause allOf(List<Clause> parts) {
        return parts.size() == 1 ? parts.get(0) : new Clause.All(List.copyOf(parts));
    }
}
