package dev.teem.server.core.behavior.goal;

import dev.teem.content.GoalParameter;
import dev.teem.content.GoalType;

/** The {@code attack} goal. It has something to do when the creature has threat on someone, or notices an enemy. */
final class AttackGoal {

    enum Targets {
        /** Those that the creature has threat on, and the enemies that it notices. */
        ENEMIES,
        /** Only those that the creature has threat on. */
        ATTACKERS
    }

    static final GoalParameter<Targets> TARGETS = GoalParameter.choice(
            "targets", Targets.ENEMIES, "Whether it starts fights with enemies, or only fights back.");
    static final GoalParameter<Double> KEEP_AWAY = GoalParameter.number(
            "keep_away", 0, 4096, 0, "It backs off from a target that is nearer than this many blocks.");
    static final GoalParameter<Boolean> NEEDS_SIGHT =
            GoalParameter.flag("needs_sight", true, "Whether it must see an enemy to notice it.");

    static final GoalType TYPE = GoalType.of(
            "attack", "Closes to its reach and strikes along a clear line.", TARGETS, KEEP_AWAY, NEEDS_SIGHT);

    private AttackGoal() {}
}
