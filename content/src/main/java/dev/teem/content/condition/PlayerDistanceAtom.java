package dev.teem.content.condition;

import dev.teem.content.format.Interval;
import dev.teem.content.format.Key;
import dev.teem.content.format.Numbers;
import java.util.List;
import java.util.stream.Stream;

/** The {@code player_distance} spawn condition: the distance in blocks to the nearest player lies in an interval. */
record PlayerDistanceAtom(Interval blocks) implements Atom<Double> {
    static final Key<Clause> KEY = Key.optional(
            "player_distance",
            Numbers.interval(Numbers.DISTANCE).map(PlayerDistanceAtom::new),
            "Blocks to the nearest player.");

    @Override
    public String name() {
        return KEY.name();
    }

    @Override
    public Double measure(Vicinity around) {
        return around.playerDistance();
    }

    @Override
    public boolean admits(Double value) {
        return blocks.contains(value);
    }

    @Override
    public List<Double> samples() {
        return Stream.of(Math.nextDown(blocks.min()), blocks.min(), blocks.max(), Math.nextUp(blocks.max()))
                .map(sample -> Math.max(0, sample))
                .toList();
    }
}
