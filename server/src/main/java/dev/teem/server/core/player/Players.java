package dev.teem.server.core.player;

import dev.teem.server.core.base.Budget;
import dev.teem.server.core.space.Commons;
import dev.teem.server.core.space.SpaceChanges;
import dev.teem.server.core.space.Spaces;
import dev.teem.server.core.universe.Universe;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The players of a world. It wires the parts of this package. */
public final class Players {
    private final Spaces spaces;
    private final Roster roster;
    private final LandingSearches landingSearches;
    private final Bodies bodies;
    private final Moves moves;
    private final Passages passages;
    private final Joins joins;
    private final @Nullable Settlers settlers;
    private final Consumer<Notice> notices;

    public Players(Commons commons, Spaces spaces, @Nullable Universe universe, Consumer<Notice> notices) {
        this.spaces = spaces;
        this.notices = notices;
        roster = new Roster(commons);
        landingSearches = new LandingSearches(commons.clock());
        var landings = new Landings(commons.rulebook(), spaces, landingSearches);
        bodies = new Bodies(commons, spaces);
        moves = new Moves(commons.clock(), bodies);
        passages = new Passages(commons, spaces, roster, landings, bodies);
        settlers = universe == null ? null : new Settlers(commons, spaces, universe);
        joins = new Joins(commons, roster, landings, bodies, moves, settlers, notices);
    }

    /** Places the newcomers, the travelers and the revived whose ground is ready. */
    public void place() {
        landingSearches.advance();
        moves.groundHangers();
        passages.advance();
        joins.advance(spaces.hasTooManyIdleHomeworlds(roster.online().size()));
        bodies.finishInputs();
    }

    /** Hears what happened in a space in this tick. */
    public void note(SpaceChanges changes) {
        roster.note(changes);
        for (var hit : changes.hits()) {
            var visit = hit.fatal() && hit.victim().isPlayer()
                    ? roster.visitOf(hit.victim().id())
                    : null;
            if (visit != null && !visit.body.isAlive()) {
                passages.noteDeath(visit);
            }
        }
    }

    public void signal(Visit visit, Signal signal) {
        notices.accept(new Notice.Signaled(visit.session, signal));
    }

    /** The work of the searches for places where players can stand. */
    public Budget landingBudget() {
        return landingSearches.budget();
    }

    public Roster roster() {
        return roster;
    }

    public Bodies bodies() {
        return bodies;
    }

    public Moves moves() {
        return moves;
    }

    public Passages passages() {
        return passages;
    }

    public Joins joins() {
        return joins;
    }

    /** Null in a world without a universe. */
    public @Nullable Settlers settlers() {
        return settlers;
    }
}
