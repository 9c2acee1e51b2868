package dev.teem.server.core.behavior.goal;

import static java.util.Objects.requireNonNull;

import dev.teem.content.GoalCatalog;
import dev.teem.content.GoalDefinition;
import dev.teem.content.GoalType;
import dev.teem.server.core.behavior.agent.Goal;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The registry of the goals that content may use, and of the behaviors that are built in. */
public final class Goals {
    /** A type of goal, and how to make one creature's instance of it. */
    private record Registration(GoalType type, Function<GoalDefinition, Goal> factory) {}

    private static final List<Registration> REGISTRATIONS = List.of(
            new Registration(AttackGoal.TYPE, AttackGoal::new),
            new Registration(FleeGoal.TYPE, FleeGoal::new),
            new Registration(FollowGoal.TYPE, FollowGoal::new),
            new Registration(PatrolGoal.TYPE, PatrolGoal::new),
            new Registration(WanderGoal.TYPE, definition -> new WanderGoal()),
            new Registration(FetchGoal.TYPE, definition -> new FetchGoal()),
            new Registration(CommuteGoal.TYPE, definition -> new CommuteGoal()),
            new Registration(IdleGoal.TYPE, definition -> IdleGoal.INSTANCE));

    private static final Map<String, Registration> BY_NAME = REGISTRATIONS.stream()
            .collect(Collectors.toMap(entry -> entry.type().name(), entry -> entry));

    private static final Map<String, String> BUILT_IN_BEHAVIORS = Map.of(
            "still", "[{do: idle}]",
            "wander", "[{do: wander}]",
            "flee", "[{do: flee}, {do: wander}]",
            "hunt", "[{do: attack, needs_sight: false}, {do: wander}]",
            "fetch", "[{do: fetch}, {do: wander}]",
            "commute", "[{do: commute}, {do: wander}]");

    /** What a {@code ContentReader} needs to read this server's content. */
    public static final GoalCatalog CATALOG =
            new GoalCatalog(REGISTRATIONS.stream().map(Registration::type).toList(), BUILT_IN_BEHAVIORS);

    private Goals() {}

    /** Returns a new instance of a goal, for one creature. */
    public static Goal create(GoalDefinition definition) {
        return requireNonNull(BY_NAME.get(definition.type().name())).factory().apply(definition);
    }
}
