package dev.teem.server.core.behavior.goal;

import dev.teem.content.Archetype;
import dev.teem.content.GoalDefinition;
import dev.teem.server.core.behavior.fight.Fight;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the keys of goals that an archetype cannot obey in full. They are not faults, because several archetypes may
 * share one behavior, and a host may raise a creature's stats.
 */
public final class GoalHints {
    private GoalHints() {}

    /** Returns a sentence, without its full stop, for each such key. */
    public static List<String> of(Archetype archetype) {
        return Stream.concat(keepAwayHints(archetype), needsSightHint(archetype))
                .toList();
    }

    private static Stream<GoalDefinition> attackGoalsOf(Archetype archetype) {
        return Stream.of(archetype.goals(), archetype.tamedGoals())
                .flatMap(behavior -> behavior.goals().stream())
                .filter(goal -> goal.type().equals(AttackGoal.TYPE));
    }

    private static Stream<String> needsSightHint(Archetype archetype) {
        return attackGoalsOf(archetype)
                .filter(goal -> goal.get(AttackGoal.TARGETS) == AttackGoal.Targets.ATTACKERS
                        && !goal.get(AttackGoal.NEEDS_SIGHT))
                .limit(1)
                .map(goal -> "archetype '" + archetype.name()
                        + "' has 'needs_sight: false', but with 'targets: attackers' it looks for no enemies");
    }

    private static Stream<String> keepAwayHints(Archetype archetype) {
        double reach = archetype.combat().reach();
        double limit = Fight.maxKeepAway(reach);
        return attackGoalsOf(archetype)
                .map(goal -> goal.get(AttackGoal.KEEP_AWAY))
                .filter(keepAway -> keepAway > limit)
                .distinct()
                .map(keepAway ->
                        "archetype '%s' has a 'keep_away' of %s, but its 'reach' of %s lets it keep only %s away"
                                .formatted(archetype.name(), format(keepAway), format(reach), format(limit)));
    }

    private static String format(double blocks) {
        return BigDecimal.valueOf(Math.round(blocks * 100), 2)
                .stripTrailingZeros()
                .toPlainString();
    }
}
