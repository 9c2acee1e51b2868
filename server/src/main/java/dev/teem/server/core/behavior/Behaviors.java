package dev.teem.server.core.behavior;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Maps the behavior names that content may use to their implementations. */
public final class Behaviors {
    private static final Map<String, Supplier<Behavior>> BY_NAME = new TreeMap<>(Map.ofEntries(
            Map.entry("still", () -> agent -> {}),
            Map.entry("wander", WanderBehavior::new),
            Map.entry("flee", FleeBehavior::new),
            Map.entry("hunt", HuntBehavior::new),
            Map.entry("fetch", FetchBehavior::new),
            Map.entry("commute", CommuteBehavior::new)));

    private Behaviors() {}

    public static Set<String> names() {
        return Collections.unmodifiableSet(BY_NAME.keySet());
    }

    static Behavior create(String name) {
        return requireNonNull(BY_NAME.get(name)).get();
    }
}
