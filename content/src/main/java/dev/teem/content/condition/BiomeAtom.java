package dev.teem.content.condition;

import dev.teem.content.format.Key;
import dev.teem.content.format.Types;
import java.util.List;
import java.util.Set;

/** The {@code biome} spawn condition: the cell lies in one of these biomes. */
record BiomeAtom(Set<String> biomes) implements Atom<String> {
    static final Key<Clause> KEY = Key.optional(
            "biome",
            Types.distinctList(Types.nameOf("biome")).map(names -> new BiomeAtom(Set.copyOf(names))),
            "The biomes that the cell may be in.");

    @Override
    public String name() {
        return KEY.name();
    }

    @Override
    public String measure(Vicinity around) {
        return around.biomeAt(around.cell());
    }

    @Override
    public boolean admits(String value) {
        return biomes.contains(value);
    }

    @Override
    public List<String> samples() {
        return Atom.nameSamples(biomes);
    }
}
