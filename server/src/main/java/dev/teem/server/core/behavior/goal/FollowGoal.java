package dev.teem.server.core.behavior.goal;

import dev.teem.content.GoalParameter;
import dev.teem.content.GoalType;

/** The {@code follow} goal. It has something to do when the creature's owner, or else the oldest living member of its herd, is too far away. */
final class FollowGoal {

    static final GoalParameter<Double> WITHIN =
            GoalParameter.number("within", 0, 4096, 6, "It catches up when it is farther away than this many blocks.");

    static final GoalType TYPE =
            GoalType.of("follow", "Catches up with its owner, or else with the oldest of its herd.", WITHIN);

    private FollowGoal() {}
}
