package dev.teem.server.core.player;

import dev.teem.server.core.base.Budget;
import dev.teem.server.core.space.Commons;
import dev.teem.server.core.space.SpaceChanges;
import dev.teem.server.core.space.Spaces;
import dev.teem.server.core.universe.Universe;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The entry point to a world's player handling. It creates and connects the classes of this package, and runs them on
 * each tick.
 */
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

    /**
     * Runs once per tick. It places the joining, traveling and reviving players whose terrain is ready, and corrects
     * hovering players.
     */
    public void place() {
        landingSearches.advance();
        moves.groundHangers();
        passages.advance();
        joins.advance(spaces.hasTooManyIdleHomeworlds(roster.online().size()));
        bodies.finishInputs();
    }

    /**
     * Handles one space's changes in this tick: marks changed players for saving, and schedules the revival of players
     * who died.
     */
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

    /** Returns the budget of the searches for places where players can stand. */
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

    /** Returns the homeworld allocator, or null in a world without a universe. */
    public @Nullable Settlers settlers() {
        return settlers;
    }
}
