package dev.teem.server.core.behavior.goal;

import dev.teem.content.GoalType;

/** The {@code wander} goal, which always has something to do. */
final class WanderGoal {

    static final GoalType TYPE = GoalType.of("wander", "Rests and walks to random places nearby, in turn.")
            .asAlwaysActive();

    private WanderGoal() {}
}
