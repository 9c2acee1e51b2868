package dev.teem.server.core.behavior.goal;

import dev.teem.content.GoalParameter;
import dev.teem.content.GoalType;

/** The {@code flee} goal. It has something to do when a danger has hurt the creature or is within its senses. */
final class FleeGoal {

    enum Danger {
        ATTACKERS,
        PREDATORS,
        PLAYERS
    }

    static final GoalParameter<Danger> FROM = GoalParameter.choice("from", Danger.ATTACKERS, "Whom it runs from.");
    static final GoalParameter<Integer> LASTS_TICKS =
            GoalParameter.time("lasts", 1, "5s", "How long it keeps running.");

    static final GoalType TYPE = GoalType.of("flee", "Runs away, around obstacles.", FROM, LASTS_TICKS);

    private FleeGoal() {}
}
