package dev.teem.server.core.population.search;

import dev.teem.content.Cell;
import dev.teem.content.Plural;
import dev.teem.content.SpawnRule;
import dev.teem.server.core.base.IndefiniteArticle;
import dev.teem.server.core.base.Trace;
import dev.teem.server.core.entity.Entity;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The diagnostic log of one spawner or director (a sender of waves): a trace of its latest decisions, and counts of its
 * spawns and rejections since its space was loaded. A turn is one attempt to spawn, and a rejection is a reason why a
 * cell or a queued spawn produced no creature.
 */
public final class SpawnLog {
    /**
     * A trace entry for a creature that was spawned or lost, with its cell for the map to show.
     *
     * @param id the creature's id
     * @param spawned true for a spawn, false for a loss such as a death or a despawn
     * @param what the words for the trace
     */
    public record SpawnOrLoss(long id, Cell cell, boolean spawned, String what) implements Trace.Decision {
        @Override
        public String describe() {
            return what + ": " + id + " at " + cell;
        }
    }

    private static final int MAX_EMPTY_TURNS = 8;

    private final Trace trace = new Trace();
    private final Map<RejectionDetail, Long> rejections = new LinkedHashMap<>();
    private final SortedMap<String, Long> spawnsByRule = new TreeMap<>();
    private final ArrayDeque<TurnReport> emptyTurns = new ArrayDeque<>(1);

    public Trace trace() {
        return trace;
    }

    public Map<RejectionDetail, Long> rejections() {
        return Collections.unmodifiableMap(rejections);
    }

    public SortedMap<String, Long> spawnsByRule() {
        return Collections.unmodifiableSortedMap(spawnsByRule);
    }

    public void recordTurn(long tick, TurnReport report) {
        trace.add(tick, report);
        report.counts().forEach((reason, count) -> rejections.merge(reason, (long) count, Long::sum));
        if (report.queued() > 0) {
            emptyTurns.clear();
        } else if (emptyTurns.add(report) && emptyTurns.size() > MAX_EMPTY_TURNS) {
            emptyTurns.remove();
        }
    }

    public void recordDiscard(long tick, Cell cell, RejectionDetail reason, long queuedTicks) {
        rejections.merge(reason, 1L, Long::sum);
        trace.add(
                tick,
                () -> "discarded the spawn at " + cell + " after " + Plural.count(queuedTicks, "tick") + " queued: "
                        + reason);
    }

    public void recordSpawn(long tick, long id, SpawnRule rule, Cell cell, long queuedTicks) {
        spawnsByRule.merge(rule.name(), 1L, Long::sum);
        trace.add(
                tick,
                new SpawnOrLoss(
                        id,
                        cell,
                        true,
                        "made " + IndefiniteArticle.indefinite(rule.archetype().name()) + " after "
                                + Plural.count(queuedTicks, "tick") + " queued"));
    }

    public void recordLoss(long tick, Entity creature, String cause) {
        trace.add(tick, new SpawnOrLoss(creature.id(), creature.positionAt(tick).cell(), false, cause));
    }

    /**
     * Describes why the latest turns queued nothing. Returns null if the last turn queued something, or there has been
     * no turn.
     */
    public @Nullable String describeEmptyTurns() {
        if (emptyTurns.isEmpty()) {
            return null;
        }
        var counts = new LinkedHashMap<RejectionDetail, Integer>();
        emptyTurns.forEach(turn -> turn.counts().forEach((reason, count) -> counts.merge(reason, count, Integer::sum)));
        String turns = emptyTurns.size() == 1 ? "its last turn" : "its last " + emptyTurns.size() + " turns";
        return "nothing queued in " + turns + "; " + TurnReport.describe(counts);
    }
}
