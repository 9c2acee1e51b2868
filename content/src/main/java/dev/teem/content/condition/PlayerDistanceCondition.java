package dev.teem.content.condition;

import dev.teem.content.format.Interval;
import dev.teem.content.format.NumberSchemas;
import dev.teem.content.format.SchemaKey;
import java.util.List;
import java.util.stream.Stream;

/** The {@code player_distance} spawn condition: the distance in blocks to the nearest player lies in an interval. */
record PlayerDistanceCondition(Interval blocks) implements LeafCondition<Double> {
    static final SchemaKey<Clause> KEY = SchemaKey.optional(
            "player_distance",
            NumberSchemas.interval(NumberSchemas.DISTANCE).map(PlayerDistanceCondition::new),
            "Blocks to the nearest player.");

    @Override
    public String name() {
        return KEY.name();
    }

    @Override
    public Double measure(ConditionContext context) {
        return context.playerDistance();
    }

    @Override
    public boolean accepts(Double value) {
        return blocks.contains(value);
    }

    @Override
    public List<Double> samples() {
        return Stream.of(Math.nextDown(blocks.min()), blocks.min(), blocks.max(), Math.nextUp(blocks.max()))
                .map(sample -> Math.max(0, sample))
                .toList();
    }
}
