package dev.teem.server.core.population;

import dev.teem.content.Cell;
import dev.teem.server.core.entity.Tenure;
import org.jspecify.annotations.Nullable;

/**
 * A reservation for one creature under every cap that applies to it. It is taken when the spawn is queued, and held by
 * the creature until it dies, leaves or is promoted.
 */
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
