package dev.teem.content.condition;

import dev.teem.content.format.Key;
import dev.teem.content.format.Types;
import java.util.List;
import java.util.Set;

/** The {@code ground} spawn condition: the block below the cell is one of these blocks. */
record GroundAtom(Set<String> blocks) implements Atom<String> {
    static final Key<Clause> KEY = Key.optional(
            "ground",
            Types.distinctList(Types.nameOf("block")).map(names -> new GroundAtom(Set.copyOf(names))),
            "The blocks that the creature may stand on.");

    @Override
    public String name() {
        return KEY.name();
    }

    @Override
    public String measure(Vicinity around) {
        return around.blockAt(around.cell().plus(0, -1, 0)).name();
    }

    @Override
    public boolean admits(String value) {
        return blocks.contains(value);
    }

    @Override
    public List<String> samples() {
        return Atom.nameSamples(blocks);
    }
}
