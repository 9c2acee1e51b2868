package dev.teem.content;

import dev.teem.content.condition.CellFactCache;
import dev.teem.content.condition.Condition;
import java.util.List;
import java.util.function.DoublePredicate;
import org.jspecify.annotations.Nullable;

/**
 * The definition of a kind of creature, as read from the content's {@code archetypes} section.
 *
 * @param traits the traits of a creature that has no variant; see {@link #traitsOf}
 * @param goals the behavior that the {@code behavior} key names
 * @param restTicks the pause between walks
 * @param roam the greatest distance to the goal of one walk, in blocks
 * @param reservable how many entities may hold a claim (a reservation) on it at once
 * @param tameWith the item that tames the creature, or null if it cannot be tamed
 * @param tamedGoals the behavior that the {@code tamed_behavior} key names
 */
public record Archetype(
        String name,
        @Nullable Category category,
        double width,
        double height,
        VariantTraits traits,
        double senses,
        BehaviorDefinition goals,
        Range restTicks,
        double roam,
        int reservable,
        @Nullable String tameWith,
        BehaviorDefinition tamedGoals,
        int corpseTicks,
        List<Variant> variants,
        CombatSettings combat,
        MovementSettings movement) {

    public Archetype {
        variants = List.copyOf(variants);
    }

    /** A form of the creature. Its traits are complete: those that the content leaves out are the archetype's. */
    public record Variant(String name, Condition conditions, double chance, VariantTraits traits) {}

    public int health() {
        return traits.health();
    }

    public Faction faction() {
        return combat.faction();
    }

    /** Returns the name of the creature's behavior. */
    public String behavior() {
        return goals.name();
    }

    /** Returns the name of the creature's behavior once it is tamed. */
    public String tamedBehavior() {
        return tamedGoals.name();
    }

    /** Returns the traits of the variant with this name, or the archetype's own if it has no such variant. */
    public VariantTraits traitsOf(String variant) {
        for (int i = 0; i < variants.size(); i++) {
            if (variants.get(i).name().equals(variant)) {
                return variants.get(i).traits();
            }
        }
        return traits;
    }

    /**
     * Returns the first variant whose conditions the cell meets and that passes its chance, or null if there is none.
     *
     * @param passesChance rolls against a chance; it is not called for a chance of 1
     */
    public @Nullable Variant variantFor(CellFactCache facts, DoublePredicate passesChance) {
        for (int i = 0; i < variants.size(); i++) {
            Variant variant = variants.get(i);
            if (variant.conditions().firstFailure(facts) == null
                    && (variant.chance() == 1 || passesChance.test(variant.chance()))) {
                return variant;
            }
        }
        return null;
    }
}
