package dev.teem.server.core.behavior.goal;

import dev.teem.content.GoalType;

/** The {@code fetch} goal. It has something to do whenever the creature has an owner, since it also keeps the creature near its owner between drops. */
final class FetchGoal {

    static final GoalType TYPE = GoalType.of("fetch", "Stays near its owner, and carries nearby drops to them.");

    private FetchGoal() {}
}
