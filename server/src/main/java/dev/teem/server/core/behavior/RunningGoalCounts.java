package dev.teem.server.core.behavior;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Counts the creatures of one space by their running goal, so that metrics need no scan. Each agent remembers where it
 * is counted as a one-byte index, which fits in the padding of its object.
 */
final class RunningGoalCounts {
    /** The index of an agent that runs no goal. */
    static final byte UNCOUNTED = -1;

    private final List<String> names = new ArrayList<>();
    private final IntArrayList counts = new IntArrayList();

    /** Counts an agent under the name of a goal from now on, or under none if the name is null. */
    void recount(ScheduledAgent agent, @Nullable String name) {
        if (agent.countIndex != UNCOUNTED) {
            if (names.get(agent.countIndex).equals(name)) {
                return;
            }
            add(agent.countIndex, -1);
            agent.countIndex = UNCOUNTED;
        }
        if (name != null) {
            if (!names.contains(name)) {
                names.add(name);
                counts.add(0);
            }
            agent.countIndex = (byte) names.indexOf(name);
            add(agent.countIndex, 1);
        }
    }

    private void add(int index, int change) {
        counts.set(index, counts.getInt(index) + change);
    }

    /** Returns the counts that are not zero, by the goal's name. */
    Map<String, Integer> byName() {
        return IntStream.range(0, names.size())
                .filter(index -> counts.getInt(index) > 0)
                .boxed()
                .collect(Collectors.toMap(names::get, counts::getInt, Integer::sum, TreeMap::new));
    }
}
