package dev.teem.server.map;

import dev.teem.server.core.base.Trace;
import dev.teem.server.core.population.search.RejectionDetail;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the live map's inspector panel shows about one spawner, director (a sender of waves), building, zone or
 * entity. It is filled on the tick thread, and its trace of recent decisions is formatted later, on a worker thread.
 */
final class InspectorView {
    /** One row of the inspector's table. The page shows it as a link if it has a subject. */
    record Fact(String label, String value, InspectorViewBuilder.@Nullable Subject subject) {}

    /** How many spawn attempts were rejected for one reason. */
    record Count(String label, long count) {}

    /** One decision of a trace. */
    record TraceLine(long tick, String words) {}

    /**
     * The view as it is sent in JSON, with the newest trace line and the largest count first.
     *
     * @param what the kind of thing that is inspected
     * @param why one line on its present state, and the reason for it
     * @param target the id of the entity at which a creature's running goal is aimed, or 0
     * @param rejections why cells produced no creature, for a spawner or a director
     */
    record Payload(
            String title,
            String what,
            String why,
            long target,
            List<Fact> facts,
            List<Count> rejections,
            List<TraceLine> trace) {}

    private final String title;
    private final String what;
    private final String why;
    private final List<Fact> facts = new ArrayList<>();
    private final List<Trace.Entry> trace = new ArrayList<>();
    private Map<RejectionDetail, Long> rejections = Map.of();
    private long target;

    InspectorView(String title, String what, String why) {
        this.title = title;
        this.what = what;
        this.why = why;
    }

    void add(String label, Object value) {
        facts.add(new Fact(label, value.toString(), null));
    }

    void link(String label, String value, InspectorViewBuilder.Subject subject) {
        facts.add(new Fact(label, value, subject));
    }

    void setTarget(long id) {
        target = id;
    }

    void addTrace(List<Trace.Entry> entries) {
        trace.addAll(entries);
    }

    void setRejections(Map<RejectionDetail, Long> counts) {
        rejections = Map.copyOf(counts);
    }

    Payload toPayload() {
        var counts = rejections.entrySet().stream()
                .map(entry -> new Count(entry.getKey().toString(), entry.getValue()))
                .sorted(Comparator.comparingLong(Count::count).reversed().thenComparing(Count::label))
                .toList();
        var lines = new ArrayList<TraceLine>();
        trace.stream()
                .sorted(Comparator.comparingLong(Trace.Entry::tick))
                .forEachOrdered(entry -> lines.add(
                        0, new TraceLine(entry.tick(), entry.decision().describe())));
        return new Payload(title, what, why, target, facts, counts, lines);
    }
}
