package dev.teem.server.core.behavior.goal;

import dev.teem.content.Archetype;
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
        double reach = archetype.combat().reach();
        double limit = Fight.maxKeepAway(reach);
        return Stream.of(archetype.goals(), archetype.tamedGoals())
                .flatMap(behavior -> behavior.goals().stream())
                .filter(goal -> goal.type().equals(AttackGoal.TYPE))
                .map(goal -> goal.get(AttackGoal.KEEP_AWAY))
                .filter(keepAway -> keepAway > limit)
                .distinct()
                .map(keepAway ->
                        "archetype '%s' has a 'keep_away' of %s, but its 'reach' of %s lets it keep only %s away"
                                .formatted(archetype.name(), format(keepAway), format(reach), format(limit)))
                .toList();
    }

    private static String format(double blocks) {
        return BigDecimal.valueOf(Math.round(blocks * 100), 2)
                .stripTrailingZeros()
                .toPlainString();
    }
}
