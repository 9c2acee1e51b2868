package dev.teem.content.section;

import dev.teem.content.Category;
import dev.teem.content.Category.Despawn;
import dev.teem.content.format.NumberSchemas;
import dev.teem.content.format.ObjectSchema;
import dev.teem.content.format.ParsedFields;
import dev.teem.content.format.SchemaKey;

/**
 * Reads the {@code categories} section of the content YAML, which defines the caps and despawn rules that archetypes
 * share.
 */
final class CategoriesSection {
    private static final SchemaKey<Double> NEAR =
            SchemaKey.withDefault("near", NumberSchemas.DISTANCE, "32", "A creature this near to a player stays.");
    private static final SchemaKey<Double> FAR = SchemaKey.withDefault(
            "far", NumberSchemas.DISTANCE, "128", "A creature farther from every player goes once unseen.");
    private static final SchemaKey<Integer> IDLE =
            SchemaKey.withDefault("idle", NumberSchemas.time(0), "30s", "How long a creature between the two is safe.");
    private static final SchemaKey<Double> CHANCE = SchemaKey.withDefault(
            "chance", NumberSchemas.FRACTION, "0.025", "Its chance to go in each second after that.");

    private static final SchemaKey<Integer> CAP =
            SchemaKey.optional("cap", NumberSchemas.COUNT, "The most ambient creatures in a space; default no cap.");
    private static final SchemaKey<Integer> PER_PLAYER = SchemaKey.optional(
            "per_player", NumberSchemas.COUNT, "The most that count against one player; default no cap.");
    private static final SchemaKey<Despawn> DESPAWN = SchemaKey.withDefault(
            "despawn",
            new ObjectSchema<>(CategoriesSection::despawn, NEAR, FAR, IDLE, CHANCE),
            "{}",
            "When its creatures are removed.");

    static final Section<Category> SECTION = new Section<>(
            "categories",
            "category",
            Category.class,
            new ObjectSchema<>(CategoriesSection::category, CAP, PER_PLAYER, DESPAWN),
            "Groups of archetypes that share caps and despawn bands.");

    private CategoriesSection() {}

    private static Category category(ParsedFields fields) {
        return new Category(
                fields.name(),
                fields.get(CAP, Integer.MAX_VALUE),
                fields.get(PER_PLAYER, Integer.MAX_VALUE),
                fields.get(DESPAWN));
    }

    private static Despawn despawn(ParsedFields fields) {
        double near = fields.get(NEAR);
        double far = fields.get(FAR);
        if (near > far) {
            fields.addError(
                    NEAR,
                    "near (" + NumberSchemas.format(near) + ") is beyond far (" + NumberSchemas.format(far) + ")");
        }
        return new Despawn(near, far, fields.get(IDLE), fields.get(CHANCE));
    }
}
