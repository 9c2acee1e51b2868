package dev.teem.content.condition;

import dev.teem.content.SpaceDefinition;
import dev.teem.content.format.Json;
import dev.teem.content.format.ObjectSchema;
import dev.teem.content.format.ParseContext;
import dev.teem.content.format.ParsedFields;
import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.SkipValueException;
import dev.teem.content.format.ValueSchema;
import dev.teem.content.format.ValueSchemas;
import dev.teem.content.format.YamlNode;
import dev.teem.content.format.YamlValue;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Reads the conditions of spawns and of goals from YAML. They are written as a mapping of leaf conditions, such as {@code light}, and of
 * {@code all}, {@code any} and {@code not}. Every entry of the mapping must hold.
 */
public final class Conditions {
    /** The keys of the conditions on a cell, in the order in which they are tested. The costly conditions come last. */
    private static final List<SchemaKey<Clause>> CELL_KEYS = List.of(
            FlagCondition.KEY,
            TimeCondition.KEY,
            ZoneCondition.KEY,
            HeightCondition.KEY,
            GroundCondition.KEY,
            BiomeCondition.KEY,
            SkyCondition.KEY,
            LightCondition.KEY,
            PlayerDistanceCondition.KEY,
            NearbyCondition.KEY);

    /** The keys of the conditions on a living creature, which only goals may use. */
    private static final List<SchemaKey<Clause>> CREATURE_KEYS = List.of(HealthCondition.KEY, InCombatCondition.KEY);

    private static final Clause EMPTY = new Clause.All(List.of());
    private static final int MAX_COVER_STEPS = 2000;

    /** The conditions of spawn rules and variants. */
    public static final Conditions SPAWN = new Conditions("conditions", "cell", CELL_KEYS, CREATURE_KEYS);

    /** The conditions of a goal's {@code when}. */
    public static final Conditions GOAL = new Conditions(
            "when",
            "creature",
            Stream.concat(CREATURE_KEYS.stream(), CELL_KEYS.stream()).toList(),
            List.of());

    private final String definitionName;
    private final String subject;
    private final List<SchemaKey<Clause>> refusedKeys;
    private final ValueSchema<Clause> nested;
    private final List<SchemaKey<Clause>> keys;
    private final ObjectSchema<Clause> objectSchema;

    private Conditions(
            String definitionName,
            String subject,
            List<SchemaKey<Clause>> leafKeys,
            List<SchemaKey<Clause>> refusedKeys) {
        this.definitionName = definitionName;
        this.subject = subject;
        this.refusedKeys = refusedKeys;
        nested = ValueSchema.of(Json.object("$ref", "#/definitions/" + definitionName), this::readClause);
        keys = Stream.concat(leafKeys.stream(), connectives(nested)).toList();
        objectSchema = new ObjectSchema<>(this::combine, keys);
    }

    /**
     * Declares all of the world's spaces. If they all have voxels, a {@code height} outside the voxels can never hold. A
     * mesh level may lie lower or higher.
     */
    public static void declareSpaces(ParseContext context, Collection<SpaceDefinition> spaces) {
        if (spaces.stream().allMatch(space -> space.terrain().mesh() == null)) {
            context.define(HeightCondition.PossibleHeights.class, "", HeightCondition.PossibleHeights.ON_VOXELS);
        }
    }

    /** Returns a schema that reads a mapping of conditions, and refuses it if it can never hold. */
    public ValueSchema<Condition> schema() {
        return nested.where(
                        clause -> !ContradictionChecker.isContradictory(clause),
                        clause -> "these conditions contradict themselves: no " + subject + " can meet them"
                                + (clause.name().isBlank() ? "" : " (" + clause.name() + ")"))
                .map(clause -> clause.equals(EMPTY) ? Condition.ALWAYS : clause);
    }

    /** Returns the entry of the JSON Schema's {@code definitions} that {@link #schema} refers to. */
    public Map<String, Object> jsonDefinition() {
        return Json.object(definitionName, objectSchema.jsonSchema());
    }

    /**
     * Returns whether one of the others is sure to hold whenever the condition does. The search is short, so it may
     * wrongly answer false, but never wrongly true.
     */
    public static boolean isCoveredBy(Condition condition, List<Condition> others) {
        if (others.isEmpty() || others.contains(Condition.ALWAYS)) {
            return !others.isEmpty();
        }
        Clause anyOther =
                new Clause.Any(others.stream().map(Conditions::asClause).toList(), "");
        return ContradictionChecker.isContradictory(
                new Clause.All(List.of(asClause(condition), new Clause.Not(anyOther))), MAX_COVER_STEPS);
    }

    private static Clause asClause(Condition condition) {
        return condition instanceof Clause clause ? clause : EMPTY;
    }

    private static Stream<SchemaKey<Clause>> connectives(ValueSchema<Clause> nested) {
        ValueSchema<List<Clause>> parts = ValueSchemas.list(nested);
        ValueSchema<List<Clause>> choices =
                parts.where(list -> !list.isEmpty(), list -> "'any' must list at least one");
        return Stream.of(
                SchemaKey.optional("all", parts.map(Conditions::allOf), "Conditions that must all hold."),
                SchemaKey.optional("any", choices.<Clause>map(Clause.Any::new), "Conditions of which one must hold."),
                SchemaKey.optional("not", nested.<Clause>map(Clause.Not::new), "A condition that must not hold."));
    }

    private Clause readClause(YamlValue value) {
        boolean refused = false;
        for (SchemaKey<Clause> key : refusedKeys) {
            YamlNode.Entry entry = value.entries().get(key.name());
            if (entry != null) {
                refused = true;
                value.context()
                        .errors()
                        .add(
                                entry.key().location(),
                                "'" + key.name()
                                        + "' is only for a goal's 'when': it tests a living creature, not a place to spawn");
            }
        }
        if (refused) {
            throw new SkipValueException();
        }
        return objectSchema.read(value);
    }

    private Clause combine(ParsedFields fields) {
        fields.requireKnownKeys();
        return allOf(keys.stream().map(fields::find).filter(Objects::nonNull).toList());
    }

    private static Clause allOf(List<Clause> parts) {
        return parts.size() == 1 ? parts.get(0) : new Clause.All(List.copyOf(parts));
    }
}
