package dev.teem.server.core.behavior.goal;

import dev.teem.content.GoalCatalog;
import dev.teem.content.GoalType;
import java.util.List;
import java.util.Map;

/** The registry of the goals that content may use, and of the behaviors that are built in. */
public final class Goals {
    private static final List<GoalType> TYPES = List.of(
            AttackGoal.TYPE,
            FleeGoal.TYPE,
            FollowGoal.TYPE,
            PatrolGoal.TYPE,
            WanderGoal.TYPE,
            FetchGoal.TYPE,
            CommuteGoal.TYPE,
            IdleGoal.TYPE);

    private static final Map<String, String> BUILT_IN_BEHAVIORS = Map.of(
            "still", "[{do: idle}]",
            "wander", "[{do: wander}]",
            "flee", "[{do: flee}, {do: wander}]",
            "hunt", "[{do: attack, needs_sight: false}, {do: wander}]",
            "fetch", "[{do: fetch}, {do: wander}]",
            "commute", "[{do: commute}, {do: wander}]");

    /** What a {@code ContentReader} needs to read this server's content. */
    public static final GoalCatalog CATALOG = new GoalCatalog(TYPES, BUILT_IN_BEHAVIORS);

    private Goals() {}
}
