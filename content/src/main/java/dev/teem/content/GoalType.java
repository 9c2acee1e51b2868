package dev.teem.content;

import java.util.List;

/**
 * Describes one kind of goal, so that content can read, check and document it without knowing what it does. The server
 * lists its types in a {@link GoalCatalog}.
 *
 * @param name the value of {@code do} that selects this type
 * @param description one sentence, which editors show
 * @param alwaysActive whether the goal always has something to do, so that no goal below it runs while its condition holds
 * @param forResidents whether the goal takes a building's resident home; a resident's behavior needs such a goal
 */
public record GoalType(
        String name,
        String description,
        List<GoalParameter<?>> parameters,
        boolean alwaysActive,
        boolean forResidents) {
    public GoalType {
        parameters = List.copyOf(parameters);
    }

    /** Returns a type of goal that only sometimes has something to do. */
    public static GoalType of(String name, String description, GoalParameter<?>... parameters) {
        return new GoalType(name, description, List.of(parameters), false, false);
    }

    public GoalType asAlwaysActive() {
        return new GoalType(name, description, parameters, true, forResidents);
    }

    public GoalType asForResidents() {
        return new GoalType(name, description, parameters, alwaysActive, true);
    }
}
