package dev.teem.content;

import dev.teem.content.condition.CellFactCache;
import dev.teem.content.condition.Condition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The definition of a kind of creature, as read from the content's {@code archetypes} section.
 *
 * @param category the group whose caps and despawn distances it shares, or null; a spawn rule can name only an
 *     archetype that has one
 * @param width in blocks, along both x and z
 * @param height in blocks
 * @param speed in blocks per second
 * @param senses how far it notices players and drops, in blocks
 * @param behavior the name of what it does by itself, such as "wander"
 * @param restTicks the pause between walks
 * @param roam the greatest distance to the goal of one walk, in blocks
 * @param reservable how many entities may hold a claim (a reservation) on it at once
 * @param tameWith the item that tames the creature, or null if it cannot be tamed
 * @param tamedBehavior its behavior once tamed
 * @param corpseTicks how long its corpse lies
 * @param variants it spawns as the first of these whose conditions its cell meets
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

    /**
     * An item that the creature may drop when it dies. Nothing is dropped if the count comes out as 0.
     *
     * @param chance the probability, from 0 to 1, that a death leaves it
     * @param lifetimeTicks how long it lies in the world
     */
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
