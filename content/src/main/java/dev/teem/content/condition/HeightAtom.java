package dev.teem.content.condition;

import dev.teem.content.TerrainDefinition;
import dev.teem.content.format.Interval;
import dev.teem.content.format.Key;
import dev.teem.content.format.Numbers;
import java.util.List;

/** The {@code height} spawn condition: the cell's y lies in an interval. */
record HeightAtom(Interval heights) implements Atom<Double> {
    static final Key<Clause> KEY = Key.optional(
            "height", Numbers.interval(Numbers.COORDINATE).map(HeightAtom::new), "The y of the creature's feet.");

    @Override
    public String name() {
        return KEY.name();
    }

    @Override
    public Double measure(Vicinity around) {
        return (double) around.cell().y();
    }

    @Override
    public boolean admits(Double value) {
        return heights.contains(value);
    }

    @Override
    public List<Double> samples() {
        return Atom.wholeSamples(heights, 0, TerrainDefinition.MAX_Y + 1);
    }
}
