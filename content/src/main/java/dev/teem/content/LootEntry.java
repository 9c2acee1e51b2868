package dev.teem.content;

import java.util.List;
import java.util.function.DoubleSupplier;

/**
 * One entry of a creature's loot. With the given chance, a death leaves one of the choices. An entry that is written
 * with a plain {@code item} has a single choice.
 */
public record LootEntry(List<Choice> choices, double chance, int lifetimeTicks) {
    public LootEntry {
        choices = List.copyOf(choices);
    }

    /** An item that may be dropped. Nothing is dropped if the count comes out as 0. The weight is above 0. */
    public record Choice(String item, Range count, double weight) {}

    /**
     * Draws one of the choices by weight.
     *
     * @param random gives a number from 0 up to 1; it is not called if there is only one choice
     */
    public Choice draw(DoubleSupplier random) {
        int last = choices.size() - 1;
        if (last > 0) {
            double remaining = random.getAsDouble()
                    * choices.stream().mapToDouble(Choice::weight).sum();
            for (int i = 0; i < last; i++) {
                remaining -= choices.get(i).weight();
                if (remaining < 0) {
                    return choices.get(i);
                }
            }
        }
        return choices.get(last);
    }
}
