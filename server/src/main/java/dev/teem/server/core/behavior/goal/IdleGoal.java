package dev.teem.server.core.behavior.goal;

import dev.teem.content.GoalType;

/** The {@code idle} goal, which always has something to do. */
final class IdleGoal {

    static final GoalType TYPE = GoalType.of("idle", "Stands.").asAlwaysActive();

    private IdleGoal() {}
}
