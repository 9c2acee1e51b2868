package dev.teem.content.condition;

import dev.teem.content.Archetype;
import dev.teem.content.format.Fields;
import dev.teem.content.format.Form;
import dev.teem.content.format.Interval;
import dev.teem.content.format.Key;
import dev.teem.content.format.Numbers;
import dev.teem.content.format.Types;
import java.util.List;

/**
 * The {@code nearby} spawn condition: the number of living creatures of an archetype or a category within a distance of
 * the cell lies in an interval.
 */
record NearbyAtom(boolean byCategory, String kind, double within, Interval count) implements Atom<Double> {
    private static final Key<String> ARCHETYPE =
            Key.optional("archetype", Types.nameOf("archetype"), "The archetype to count.");
    private static final Key<String> CATEGORY =
            Key.optional("category", Types.nameOf("category"), "The category to count.");
    private static final Key<Double> WITHIN =
            Key.required("within", Numbers.number(0, 1024), "How far to look, in blocks.");
    private static final Key<Interval> COUNT =
            Key.withDefault("count", Numbers.interval(Numbers.COUNT), "{min: 1}", "How many there must be.");

    static final Key<Clause> KEY = Key.optional(
            "nearby",
            new Form<Clause>(NearbyAtom::read, ARCHETYPE, CATEGORY, WITHIN, COUNT),
            "A count of the living creatures around the cell.");

    private static NearbyAtom read(Fields fields) {
        String kind = fields.exactlyOneOf(List.of(ARCHETYPE, CATEGORY));
        return new NearbyAtom(fields.find(CATEGORY) != null, kind, fields.get(WITHIN), fields.get(COUNT));
    }

    @Override
    public String name() {
        return KEY.name();
    }

    @Override
    public Double measure(Vicinity around) {
        return (double) around.countCreatures(within, this::counts);
    }

    private boolean counts(Archetype archetype) {
        var category = archetype.category();
        return byCategory
                ? category != null && category.name().equals(kind)
                : archetype.name().equals(kind);
    }

    @Override
    public boolean admits(Double value) {
        return count.contains(value);
    }

    @Override
    public List<Double> samples() {
        return Atom.wholeSamples(count, 0, Integer.MAX_VALUE);
    }

    @Override
    public Object fact() {
        return List.of(name(), byCategory, kind, within);
    }
}
