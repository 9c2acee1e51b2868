package dev.teem.content;

import dev.teem.content.condition.CellFactCache;
import dev.teem.content.condition.Condition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The definition of a kind of creature, as read from the content's {@code archetypes} section.
 *
 * @param speed in blocks per second
 * @param restTicks the pause between walks
 * @param roam the greatest distance to the goal of one walk, in blocks
 * @param tameWith the item that tames the creature, or null if it cannot be tamed
 */
public record Archetype(
        String name,
        @Nullable Category category,
        double width,
        double height,
        int health,
        double speed,
        int damage,
        double senses,
        String behavior,
        Range restTicks,
        double roam,
        int reservable,
        @Nullable String tameWith,
        String tamedBehavior,
        int corpseTicks,
        List<Drop> drops,
        List<Variant> variants) {

    public Archetype {
        drops = List.copyOf(drops);
        variants = List.copyOf(variants);
    }

    /** An item that the creature may drop when it dies. Nothing is dropped if the count comes out as 0. */
    public record Drop(String item, Range count, double chance, int lifetimeTicks) {}

    public record Variant(String name, Condition conditions) {}

    /** Returns the first variant whose conditions the cell meets, or null if there is none. */
    public @Nullable Variant variantFor(CellFactCache facts) {
        for (int i = 0; i < variants.size(); i++) {
            if (variants.get(i).conditions().firstFailure(facts) == null) {
                return variants.get(i);
            }
        }
        return null;
    }
}
