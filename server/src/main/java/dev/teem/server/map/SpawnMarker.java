package dev.teem.server.map;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.Trace;
import dev.teem.server.core.population.cap.SpawnSource;
import dev.teem.server.core.population.search.Rejection;
import dev.teem.server.core.population.search.SpawnLog;
import dev.teem.server.core.population.search.TurnReport;
import java.util.List;
import java.util.stream.Stream;

/**
 * A marker on the live map, at a cell where a spawner or director (a sender of waves) spawned a creature, lost one, or
 * had a spawn rejected. It is sent as JSON.
 *
 * @param nest the name of the spawner or director
 * @param words a description of what happened
 */
record SpawnMarker(long tick, Kind kind, String nest, Cell at, String words) {
    /**
     * {@code SEEN} is a rejection because the cell was in a player's view. It has its own kind because players can
     * watch themselves cause it.
     */
    enum Kind {
        MADE,
        GONE,
        SEEN,
        REJECTED
    }

    /**
     * Returns the markers inside the window that are newer than the tick {@code since}. They come from the spawn
     * sources' traces, which are kept whether or not a map is open. For the tick thread only.
     */
    static List<SpawnMarker> collect(List<? extends SpawnSource> sources, Box window, long since) {
        return sources.stream()
                .flatMap(source -> source.spawnLog().trace().entries().stream()
                        .filter(entry -> entry.tick() > since)
                        .flatMap(entry -> of(source.name(), entry)))
                .filter(marker -> window.contains(marker.at()))
                .limit(Overlay.MAX_ITEMS)
                .toList();
    }

    private static Stream<SpawnMarker> of(String nest, Trace.Entry entry) {
        if (entry.decision() instanceof SpawnLog.SpawnOrLoss change) {
            var kind = change.spawned() ? Kind.MADE : Kind.GONE;
            return Stream.of(new SpawnMarker(entry.tick(), kind, nest, change.cell(), change.what()));
        }
        if (entry.decision() instanceof TurnReport report) {
            return report.samples().stream().map(sample -> {
                var kind = sample.reason().rejection() == Rejection.IN_VIEW ? Kind.SEEN : Kind.REJECTED;
                return new SpawnMarker(
                        entry.tick(), kind, nest, sample.cell(), sample.reason().toString());
            });
        }
        return Stream.empty();
    }
}
