package dev.teem.server.core.behavior.goal;

import dev.teem.content.Cell;
import dev.teem.content.GoalParameter;
import dev.teem.content.GoalType;
import java.util.List;

/** The {@code patrol} goal, which always has something to do. */
final class PatrolGoal {

    static final GoalParameter<List<Cell>> ROUTE =
            GoalParameter.route("route", "Cells relative to its home, or to where it was placed.");
    static final GoalParameter<Integer> PAUSE_TICKS =
            GoalParameter.time("pause", 0, "0", "How long it stands at each cell of the route.");

    static final GoalType TYPE = GoalType.of(
                    "patrol", "Walks a loop, and resumes it after an interruption.", ROUTE, PAUSE_TICKS)
            .asAlwaysActive();

    private PatrolGoal() {}
}
