package dev.teem.content;

import dev.teem.content.condition.Condition;
import dev.teem.content.condition.Facts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kind of creature.
 *
 * @param speed blocks a second
 * @param restTicks the pause between walks
 * @param roam the farthest goal of one walk
 * @param tameWith the item that tames it; null if nothing does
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

    /** What a death may leave. A count that comes out as 0 leaves nothing. */
    public record Drop(String item, Range count, double chance, int lifetimeTicks) {}

    public record Variant(String name, Condition conditions) {}

    /** The first variant that fits the cell, or null. */
    public @Nullable Variant variantFor(Facts facts) {
        for (int i = 0; i < variants.size(); i++) {
            if (variants.get(i).conditions().firstFailure(facts) == null) {
                return variants.get(i);
            }
        }
        return null;
    }
}
