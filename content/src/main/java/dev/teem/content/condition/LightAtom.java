package dev.teem.content.condition;

import dev.teem.content.format.Interval;
import dev.teem.content.format.Key;
import dev.teem.content.format.Numbers;
import java.util.List;

/** The {@code light} spawn condition: the cell's light level lies in an interval. */
record LightAtom(Interval levels) implements Atom<Double> {
    static final Key<Clause> KEY = Key.optional(
            "light",
            Numbers.interval(Numbers.whole(0, 15)).map(LightAtom::new),
            "Open sky gives 15 by day and 4 by night; a light block, its level less the way to it.");

    @Override
    public String name() {
        return KEY.name();
    }

    @Override
    public Double measure(Vicinity around) {
        return (double) around.lightAt(around.cell());
    }

    @Override
    public boolean admits(Double value) {
        return levels.contains(value);
    }

    @Override
    public List<Double> samples() {
        return Atom.wholeSamples(levels, 0, 15);
    }
}
