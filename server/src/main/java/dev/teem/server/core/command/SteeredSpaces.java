package dev.teem.server.core.command;

import dev.teem.server.core.space.Spaces;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Remembers the spaces in which each connection has steered creatures (ordered them to walk somewhere, in place of
 * their own behavior). Steering ends when the connection closes, and the disconnect then has to check only those
 * spaces.
 */
public final class SteeredSpaces {
    private final Spaces spaces;
    private final Long2ObjectOpenHashMap<Set<String>> bySession = new Long2ObjectOpenHashMap<>();

    SteeredSpaces(Spaces spaces) {
        this.spaces = spaces;
    }

    public void add(long session, String space) {
        var names = bySession.computeIfAbsent(session, unused -> new LinkedHashSet<>());
        if (names.add(space) && names.size() > 2 * spaces.loaded().size()) {
            names.removeIf(name -> spaces.find(name) == null);
        }
    }

    /**
     * Returns every creature that a connection steers to its own behavior. The result is the number of spaces checked.
     */
    int release(long session) {
        var names = bySession.remove(session);
        if (names == null) {
            return 0;
        }
        for (String name : names) {
            var space = spaces.find(name);
            if (space != null && space.systems().behaviorSystem().isSteeringAny()) {
                space.systems().behaviorSystem().stopSteering(session);
            }
        }
        return names.size();
    }
}
