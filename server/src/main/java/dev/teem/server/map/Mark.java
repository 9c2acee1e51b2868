package dev.teem.server.map;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.Trace;
import dev.teem.server.core.population.Breeder;
import dev.teem.server.core.population.Ledger;
import dev.teem.server.core.population.Rejection;
import dev.teem.server.core.population.TurnReport;
import java.util.List;
import java.util.stream.Stream;

/** A cell where a spawner or a director made a creature, lost one or was turned down. */
record Mark(long tick, Kind kind, String nest, Cell at, String words) {
    /** {@code SEEN} is the rejection that players can watch themselves cause. */
    enum Kind {
        MADE,
        GONE,
        SEEN,
        REJECTED
    }

    /** For the tick thread. Marks come from the traces, which are kept whether or not a map is open. */
    static List<Mark> in(List<? extends Breeder> breeders, Box window, long since) {
        return breeders.stream()
                .flatMap(breeder -> breeder.ledger().trace().entries().stream()
                        .filter(entry -> entry.tick() > since)
                        .flatMap(entry -> of(breeder.name(), entry)))
                .filter(mark -> window.contains(mark.at()))
                .limit(Overlay.MOST)
                .toList();
    }

    private static Stream<Mark> of(String nest, Trace.Entry entry) {
        if (entry.decision() instanceof Ledger.Change change) {
            var kind = change.made() ? Kind.MADE : Kind.GONE;
            return Stream.of(new Mark(entry.tick(), kind, nest, change.cell(), change.what()));
        }
        if (entry.decision() instanceof TurnReport report) {
            return report.samples().stream().map(sample -> {
                var kind = sample.reason().rejection() == Rejection.IN_VIEW ? Kind.SEEN : Kind.REJECTED;
                return new Mark(
                        entry.tick(), kind, nest, sample.cell(), sample.reason().toString());
            });
        }
        return Stream.empty();
    }
}
