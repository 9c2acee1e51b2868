package dev.teem.content;

import java.util.List;

/** A named list of goals. A creature runs the first goal whose condition holds and that has something to do. */
public record BehaviorDefinition(String name, List<GoalDefinition> goals) {
    public BehaviorDefinition {
        goals = List.copyOf(goals);
    }
}
