package dev.teem.content.section;

import dev.teem.content.Category;
import dev.teem.content.Category.Despawn;
import dev.teem.content.format.Fields;
import dev.teem.content.format.Form;
import dev.teem.content.format.Key;
import dev.teem.content.format.Numbers;

/**
 * Reads the {@code categories} section of the content YAML, which defines the caps and despawn rules that archetypes
 * share.
 */
final class Categories {
    private static final Key<Double> NEAR =
            Key.withDefault("near", Numbers.DISTANCE, "32", "A creature this near to a player stays.");
    private static final Key<Double> FAR =
            Key.withDefault("far", Numbers.DISTANCE, "128", "A creature farther from every player goes once unseen.");
    private static final Key<Integer> IDLE =
            Key.withDefault("idle", Numbers.time(0), "30s", "How long a creature between the two is safe.");
    private static final Key<Double> CHANCE =
            Key.withDefault("chance", Numbers.SHARE, "0.025", "Its chance to go in each second after that.");

    private static final Key<Integer> CAP =
            Key.optional("cap", Numbers.COUNT, "The most ambient creatures in a space; default no cap.");
    private static final Key<Integer> PER_PLAYER =
            Key.optional("per_player", Numbers.COUNT, "The most that count against one player; default no cap.");
    private static final Key<Despawn> DESPAWN = Key.withDefault(
            "despawn",
            new Form<>(Categories::despawn, NEAR, FAR, IDLE, CHANCE),
            "{}",
            "When its creatures are removed.");

    static final Section<Category> SECTION = new Section<>(
            "categories",
            "category",
            Category.class,
            new Form<>(Categories::category, CAP, PER_PLAYER, DESPAWN),
            "Groups of archetypes that share caps and despawn bands.");

    private Categories() {}

    private static Category category(Fields fields) {
        return new Category(
                fields.name(),
                fields.get(CAP, Integer.MAX_VALUE),
                fields.get(PER_PLAYER, Integer.MAX_VALUE),
                fields.get(DESPAWN));
    }

    private static Despawn despawn(Fields fields) {
        double near = fields.get(NEAR);
        double far = fields.get(FAR);
        if (near > far) {
            fields.fault(NEAR, "near (" + Numbers.show(near) + ") is beyond far (" + Numbers.show(far) + ")");
        }
        return new Despawn(near, far, fields.get(IDLE), fields.get(CHANCE));
    }
}
