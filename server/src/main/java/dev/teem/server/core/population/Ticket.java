package dev.teem.server.core.population;

import dev.teem.content.Cell;
import dev.teem.server.core.entity.Tenure;
import org.jspecify.annotations.Nullable;

/** One place under every cap that applies. It is taken when a spawn is queued and passes to the creature. */
final class Ticket {
    final Tenure tenure;
    final String rule;
    final String category;
    final @Nullable Cell point;

    @Nullable
    Lot lot;

    @Nullable
    Share share;

    Ticket(Tenure tenure, String rule, String category, Lot lot, @Nullable Cell point, @Nullable Share share) {
        this.tenure = tenure;
        this.rule = rule;
        this.category = category;
        this.lot = lot;
        this.point = point;
        this.share = share;
    }
}
