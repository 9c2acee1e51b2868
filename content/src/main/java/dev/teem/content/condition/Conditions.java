package dev.teem.content.condition;

import dev.teem.content.format.Fields;
import dev.teem.content.format.Form;
import dev.teem.content.format.Json;
import dev.teem.content.format.Key;
import dev.teem.content.format.Type;
import dev.teem.content.format.Types;
import dev.teem.content.format.Value;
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
    private static final List<Key<Clause>> ATOMS = List.of(
            TimeAtom.KEY,
            HeightAtom.KEY,
            GroundAtom.KEY,
            BiomeAtom.KEY,
            SkyAtom.KEY,
            LightAtom.KEY,
            PlayerDistanceAtom.KEY,
            NearbyAtom.KEY);

    private static final Type<Clause> NESTED =
            Type.of(Json.object("$ref", "#/definitions/conditions"), Conditions::readClause);
    private static final List<Key<Clause>> KEYS =
            Stream.concat(ATOMS.stream(), connectives()).toList();
    private static final Form<Clause> FORM = new Form<>(Conditions::combine, KEYS);

    /** Reads a mapping of conditions, and refuses it if no cell can meet it. */
    public static final Type<Condition> TYPE = NESTED.where(
                    clause -> !Contradiction.isIn(clause),
                    clause -> "these conditions contradict themselves: no cell can meet them"
                            + (clause.name().isBlank() ? "" : " (" + clause.name() + ")"))
            .map(clause -> clause.equals(new Clause.All(List.of())) ? Condition.ALWAYS : clause);

    private Conditions() {}

    /** Returns the JSON Schema that {@code #/definitions/conditions} refers to. */
    public static Map<String, Object> schema() {
        return FORM.schema();
    }

    private static Stream<Key<Clause>> connectives() {
        Type<List<Clause>> parts = Types.list(NESTED);
        Type<List<Clause>> choices = parts.where(list -> !list.isEmpty(), list -> "'any' must list at least one");
        return Stream.of(
                Key.optional("all", parts.map(Conditions::allOf), "Conditions that must all hold."),
                Key.optional("any", choices.<Clause>map(Clause.Any::new), "Conditions of which one must hold."),
                Key.optional("not", NESTED.<Clause>map(Clause.Not::new), "A condition that must not hold."));
    }

    private static Clause readClause(Value value) {
        return FORM.read(value);
    }

    private static Clause combine(Fields fields) {
        fields.requireKnownKeys();
        return allOf(KEYS.stream().map(fields::find).filter(Objects::nonNull).toList());
    }

    private static Clause allOf(List<Clause> parts) {
        return parts.size() == 1 ? parts.get(0) : new Clause.All(List.copyOf(parts));
    }
}
