package dev.teem.content.condition;

import dev.teem.content.format.Key;
import dev.teem.content.format.Types;
import java.util.List;

/** The {@code time} spawn condition: it is night, or it is day. */
record TimeAtom(boolean night) implements Atom<Boolean> {
    static final Key<Clause> KEY = Key.optional(
            "time", Types.word("day", "night").map(word -> new TimeAtom(word.equals("night"))), "Day or night.");

    @Override
    public String name() {
        return KEY.name();
    }

    @Override
    public Boolean measure(Vicinity around) {
        return around.isNight();
    }

    @Override
    public boolean admits(Boolean value) {
        return value == night;
    }

    @Override
    public List<Boolean> samples() {
        return List.of(true, false);
    }
}
