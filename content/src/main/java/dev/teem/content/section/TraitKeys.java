package dev.teem.content.section;

import static dev.teem.content.VariantTraits.MAX_ATTRIBUTE_BYTES;

import dev.teem.content.Archetype;
import dev.teem.content.LootEntry;
import dev.teem.content.NameSuggester;
import dev.teem.content.VariantTraits;
import dev.teem.content.condition.Condition;
import dev.teem.content.condition.Conditions;
import dev.teem.content.format.Json;
import dev.teem.content.format.NumberSchemas;
import dev.teem.content.format.ObjectSchema;
import dev.teem.content.format.ParsedFields;
import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.ValueSchema;
import dev.teem.content.format.ValueSchemas;
import dev.teem.content.format.YamlValue;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads the keys of an archetype that make its {@link VariantTraits}, and the variants that replace them. */
final class TraitKeys {
    /** The limit is the same for the attributes that a host sets. */
    private static final int MAX_ATTRIBUTE_NAME_CHARACTERS = 64;

    private static final ValueSchema<SortedMap<String, String>> ATTRIBUTE_MAP = ValueSchemas.dictionary(
                    ValueSchema.of(Json.object("type", List.of("string", "number", "boolean")), TraitKeys::attribute))
            .where(
                    attributes -> bytesOf(attributes) <= MAX_ATTRIBUTE_BYTES,
                    attributes -> "'attributes' hold at most 4 KiB, but these are " + bytesOf(attributes) + " bytes")
            .map(TreeMap::new);

    private static final SchemaKey<Integer> HEALTH =
            SchemaKey.withDefault("health", NumberSchemas.POSITIVE, "10", "Full health.");
    private static final SchemaKey<Integer> DAMAGE =
            SchemaKey.withDefault("damage", NumberSchemas.COUNT, "1", "Of one attack.");
    private static final SchemaKey<Integer> ARMOR =
            SchemaKey.withDefault("armor", NumberSchemas.COUNT, "0", "Lessens the damage of each attack on it.");
    private static final SchemaKey<Double> SPEED =
            SchemaKey.withDefault("speed", NumberSchemas.BLOCKS_PER_SECOND, "2", "Blocks a second.");
    private static final SchemaKey<List<LootEntry>> DROPS =
            SchemaKey.withDefault("drops", DropsSchema.LIST, "[]", "What its death leaves.");
    private static final SchemaKey<SortedMap<String, String>> ATTRIBUTES =
            SchemaKey.withDefault("attributes", ATTRIBUTE_MAP, "{}", "Text values that it starts with.");
    private static final List<SchemaKey<?>> TRAITS = List.of(HEALTH, DAMAGE, ARMOR, SPEED, DROPS, ATTRIBUTES);

    private static final SchemaKey<String> NAME =
            SchemaKey.required("name", ValueSchemas.NAME, "What clients are told.");
    private static final SchemaKey<Condition> CONDITIONS =
            SchemaKey.optional("conditions", Conditions.SPAWN.schema(), "Where it fits; default everywhere.");
    private static final SchemaKey<Double> CHANCE =
            SchemaKey.withDefault("chance", NumberSchemas.FRACTION, "1", "The chance that it is taken where it fits.");
    private static final SchemaKey<List<ParsedFields>> VARIANTS = SchemaKey.withDefault(
            "variants",
            ValueSchemas.list(new ObjectSchema<>(fields -> fields, variantKeys())),
            "[]",
            "It spawns as the first that fits its cell and passes its chance.");

    static final List<SchemaKey<?>> KEYS =
            Stream.concat(TRAITS.stream(), Stream.of(VARIANTS)).toList();

    private TraitKeys() {}

    private static List<SchemaKey<?>> variantKeys() {
        var keys = new ArrayList<SchemaKey<?>>(List.of(NAME, CONDITIONS, CHANCE));
        TRAITS.forEach(key -> keys.add(SchemaKey.optional(key.name(), key.valueSchema(), "Replaces the archetype's.")));
        return keys;
    }

    static VariantTraits traits(ParsedFields archetype) {
        return traits(archetype, archetype);
    }

    private static VariantTraits traits(ParsedFields own, ParsedFields inherited) {
        return new VariantTraits(
                own.get(HEALTH, inherited.get(HEALTH)),
                own.get(DAMAGE, inherited.get(DAMAGE)),
                own.get(ARMOR, inherited.get(ARMOR)),
                own.get(SPEED, inherited.get(SPEED)),
                own.get(DROPS, inherited.get(DROPS)),
                own.get(ATTRIBUTES, inherited.get(ATTRIBUTES)));
    }

    /** Reads the variants. A creature keeps only its variant's name, so variants of one name must agree on their traits. */
    static List<Archetype.Variant> variants(ParsedFields archetype) {
        var variants = new ArrayList<Archetype.Variant>();
        var traitsByName = new HashMap<String, VariantTraits>();
        for (ParsedFields fields : archetype.get(VARIANTS)) {
            String name = fields.get(NAME);
            VariantTraits traits = traits(fields, archetype);
            if (!traitsByName.computeIfAbsent(name, first -> traits).equals(traits)) {
                fields.addError(
                        NAME, "two variants are named '" + name + "', but their stats, drops or attributes differ");
            }
            variants.add(
                    new Archetype.Variant(name, fields.get(CONDITIONS, Condition.ALWAYS), fields.get(CHANCE), traits));
        }
        return variants;
    }

    /** Returns whether the archetype or one of its variants has any drops. */
    static boolean hasDrops(ParsedFields archetype) {
        return Stream.concat(Stream.of(archetype), archetype.get(VARIANTS).stream())
                .anyMatch(fields -> !fields.get(DROPS, List.of()).isEmpty());
    }

    private static String attribute(YamlValue value) {
        String name = value.label();
        if (name.isEmpty() || name.codePointCount(0, name.length()) > MAX_ATTRIBUTE_NAME_CHARACTERS) {
            throw value.refuse("an attribute's name must be 1 to " + MAX_ATTRIBUTE_NAME_CHARACTERS + " characters");
        }
        String text = value.text("text");
        if (text.isEmpty()) {
            throw value.refuse(
                    "the attribute " + NameSuggester.quote(name) + " is empty, which is the same as leaving it out");
        }
        return text;
    }

    private static long bytesOf(Map<String, String> attributes) {
        return Stream.concat(attributes.keySet().stream(), attributes.values().stream())
                .mapToLong(text -> text.getBytes(StandardCharsets.UTF_8).length)
                .sum();
    }
}
