package dev.teem.server.core.population;

import dev.teem.content.Category;
import dev.teem.server.core.entity.Entity;
import org.jspecify.annotations.Nullable;

/** What a living creature from a spawner or a director counts against, and how long it has been idle. */
public final class Origin {
    final Entity creature;
    final Ticket ticket;
    private final long bornTick;
    long idleSinceTick;

    /** Whether the dice have already said that it goes, and it waits only for rays. */
    boolean doomed;

    // Its category under the content last checked, which spares two look-ups a second.
    int checkedRevision = -1;

    @Nullable
    Category currentCategory;

    /** Only a reload lowers a cap, so one look at first and one after each is enough, unless it finds an excess. */
    boolean mayBeExcess;

    /** Whether it has died, gone or been promoted. */
    boolean ended;

    Origin(Entity creature, Ticket ticket, long bornTick) {
        this.creature = creature;
        this.ticket = ticket;
        this.bornTick = bornTick;
        this.idleSinceTick = bornTick;
    }

    /** Whether it came from the disk, which keeps the link to its spawner but not its birth, rule or category. */
    public boolean isRestored() {
        return ticket.rule.isEmpty();
    }

    /** The tick on which it was made. It means nothing if the creature {@link #isRestored}. */
    public long bornTick() {
        return bornTick;
    }

    /** The rule that made it, or "" if it came from the disk. */
    public String rule() {
        return ticket.rule;
    }

    public String category() {
        return ticket.category;
    }

    /** The player against whom it counts, or 0. */
    public long player() {
        return ticket.share == null ? 0 : ticket.share.player;
    }

    /** Null once the link is cut. */
    public @Nullable Breeder breeder() {
        return ticket.lot == null ? null : ticket.lot.breeder;
    }

    /** The player whose room it takes with its breeder, or 0. */
    public long lotPlayer() {
        return ticket.lot == null ? 0 : ticket.lot.player;
    }
}
