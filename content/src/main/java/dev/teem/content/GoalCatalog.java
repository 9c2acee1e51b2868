package dev.teem.content;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The goals and the behaviors that a server offers to content.
 *
 * @param builtInBehaviors each behavior's list of goals in the content's YAML, by name. They include {@code wander} and
 *     {@code fetch}, which archetypes have by default.
 */
public record GoalCatalog(List<GoalType> types, Map<String, String> builtInBehaviors) {
    public GoalCatalog {
        types = List.copyOf(types);
        builtInBehaviors = Collections.unmodifiableMap(new TreeMap<>(builtInBehaviors));
    }
}
