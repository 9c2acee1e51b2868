package dev.teem.server.core.behavior.goal;

import dev.teem.content.GoalType;

/** The {@code commute} goal. It has something to do when the creature has a home building, or is hurt and can have a hospital bed. */
final class CommuteGoal {

    static final GoalType TYPE = GoalType.of(
                    "commute", "Goes between its home building and the outdoors, and to a hospital when hurt.")
            .asForResidents();

    private CommuteGoal() {}
}
