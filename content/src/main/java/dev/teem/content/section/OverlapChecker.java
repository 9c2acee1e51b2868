package dev.teem.content.section;

import dev.teem.content.UniverseDefinition.Footprint;
import dev.teem.content.format.ParsedFields;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;

/**
 * Reports galaxies or sectors of the universe whose rectangles overlap. It sweeps along x, so that many thousands of
 * siblings are still quick to check.
 */
final class OverlapChecker {
    record Sibling(ParsedFields fields, Footprint footprint) {
        int endX() {
            return footprint.x() + footprint.width();
        }
    }

    private OverlapChecker() {}

    static void report(List<Sibling> siblings, String noun) {
        // The rectangles that the sweep line crosses. They do not overlap, so their lowest y orders them.
        var openByY = new TreeMap<Integer, Sibling>();
        var openByEnd = new PriorityQueue<>(Comparator.comparingInt(Sibling::endX));
        for (Sibling next : siblings.stream()
                .sorted(Comparator.comparingInt(each -> each.footprint().x()))
                .toList()) {
            Footprint footprint = next.footprint();
            while (!openByEnd.isEmpty() && openByEnd.element().endX() <= footprint.x()) {
                openByY.remove(openByEnd.remove().footprint().y());
            }
            Map.Entry<Integer, Sibling> below = openByY.lowerEntry(footprint.y() + footprint.height());
            if (below != null && below.getValue().footprint().overlaps(footprint)) {
                ParsedFields other = below.getValue().fields();
                next.fields()
                        .addError(noun + " '" + next.fields().name() + "' overlaps '" + other.name() + "' at "
                                + other.location());
            } else {
                openByY.put(footprint.y(), next);
                openByEnd.add(next);
            }
        }
    }
}
