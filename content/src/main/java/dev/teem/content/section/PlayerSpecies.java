package dev.teem.content.section;

import dev.teem.content.SpaceDefinition;
import dev.teem.content.Species;
import dev.teem.content.format.Form;
import dev.teem.content.format.Key;
import dev.teem.content.format.Node;
import dev.teem.content.format.Types;
import dev.teem.content.format.Value;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads the {@code species} section of the content YAML, which defines the species that players may choose. */
final class PlayerSpecies {
    private static final Key<SpaceDefinition> HOMEWORLD = Key.required(
            "homeworld",
            Types.reference("space", SpaceDefinition.class)
                    .where(
                            SpaceDefinition::template,
                            space -> "a homeworld is made from a template, but '" + space.name()
                                    + "' lacks 'template: true'"),
            "The template space that its homeworlds are made from.");
    private static final Key<Boolean> DEFAULT = Key.withDefault(
            "default", Types.FLAG, "false", "For players who ask for no species; needed only among several.");

    static final Section<Species> SECTION = new Section<>(
            "species",
            "species",
            Species.class,
            new Form<>(
                    fields -> new Species(fields.name(), fields.get(HOMEWORLD).name(), fields.get(DEFAULT)),
                    HOMEWORLD,
                    DEFAULT),
            "What players may be.");

    private PlayerSpecies() {}

    /** Makes a lone species the default. If there are several, checks that exactly one is the default. */
    static void settleDefault(Map<String, Species> species, Value section) {
        if (species.size() == 1) {
            species.replaceAll((name, only) -> new Species(name, only.homeworld(), true));
        }
        List<Node.Scalar> defaults = section.entries().values().stream()
                .map(Node.Entry::key)
                .filter(key -> Objects.requireNonNull(species.get(key.text())).isDefault())
                .toList();
        if (defaults.isEmpty() && !species.isEmpty()) {
            section.fault("one of several species needs 'default: true'");
        }
        for (int i = 1; i < defaults.size(); i++) {
            Node.Scalar first = defaults.get(0);
            section.scope()
                    .faults()
                    .add(
                            defaults.get(i).place(),
                            "only one species can be the default, and '" + first.text() + "' at " + first.place()
                                    + " already is");
        }
    }
}
