package dev.teem.content.section;

import dev.teem.content.SpaceDefinition;
import dev.teem.content.Species;
import dev.teem.content.format.ObjectSchema;
import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.ValueSchemas;
import dev.teem.content.format.YamlNode;
import dev.teem.content.format.YamlValue;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads the {@code species} section of the content YAML, which defines the species that players may choose. */
final class SpeciesSection {
    private static final SchemaKey<SpaceDefinition> HOMEWORLD = SchemaKey.required(
            "homeworld",
            ValueSchemas.reference("space", SpaceDefinition.class)
                    .where(
                            SpaceDefinition::template,
                            space -> "a homeworld is made from a template, but '" + space.name()
                                    + "' lacks 'template: true'"),
            "The template space that its homeworlds are made from.");
    private static final SchemaKey<Boolean> DEFAULT = SchemaKey.withDefault(
            "default", ValueSchemas.BOOLEAN, "false", "For players who ask for no species; needed only among several.");

    static final Section<Species> SECTION = new Section<>(
            "species",
            "species",
            Species.class,
            new ObjectSchema<>(
                    fields -> new Species(fields.name(), fields.get(HOMEWORLD).name(), fields.get(DEFAULT)),
                    HOMEWORLD,
                    DEFAULT),
            "What players may be.");

    private SpeciesSection() {}

    /** Makes a lone species the default. If there are several, checks that exactly one is the default. */
    static void resolveDefault(Map<String, Species> species, YamlValue section) {
        if (species.size() == 1) {
            species.replaceAll((name, only) -> new Species(name, only.homeworld(), true));
        }
        List<YamlNode.Scalar> defaults = section.entries().values().stream()
                .map(YamlNode.Entry::key)
                .filter(key -> Objects.requireNonNull(species.get(key.text())).isDefault())
                .toList();
        if (defaults.isEmpty() && !species.isEmpty()) {
            section.addError("one of several species needs 'default: true'");
        }
        for (int i = 1; i < defaults.size(); i++) {
            YamlNode.Scalar first = defaults.get(0);
            section.context()
                    .errors()
                    .add(
                            defaults.get(i).location(),
                            "only one species can be the default, and '" + first.text() + "' at " + first.location()
                                    + " already is");
        }
    }
}
