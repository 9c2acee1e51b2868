package dev.teem.content.condition;

import dev.teem.content.format.Key;
import dev.teem.content.format.Types;
import java.util.List;

/** The {@code sky} spawn condition: the cell is, or is not, under open sky. */
record SkyAtom(boolean open) implements Atom<Boolean> {
    static final Key<Clause> KEY =
            Key.optional("sky", Types.FLAG.map(SkyAtom::new), "Whether the cell is under open sky.");

    @Override
    public String name() {
        return KEY.name();
    }

    @Override
    public Boolean measure(Vicinity around) {
        return around.isUnderSky(around.cell());
    }

    @Override
    public boolean admits(Boolean value) {
        return value == open;
    }

    @Override
    public List<Boolean> samples() {
        return List.of(true, false);
    }
}
