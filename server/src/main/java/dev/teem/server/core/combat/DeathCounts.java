package dev.teem.server.core.combat;

import java.util.EnumMap;
import java.util.Map;

/** Counts the deaths of players and creatures since the server started, over all spaces, by who killed them. */
public final class DeathCounts {
    /** Who dealt the fatal damage. */
    public enum Killer {
        /** A player or a player's pet. */
        PLAYER,
        /** A creature without an owner. */
        WILD_CREATURE,
        /** Nobody, as in a fall or a host's damage with no attacker. */
        NONE
    }

    private final Map<Killer, Long> counts = new EnumMap<>(Killer.class);

    public long of(Killer killer) {
        return counts.getOrDefault(killer, 0L);
    }

    void add(Killer killer) {
        counts.merge(killer, 1L, Long::sum);
    }
}
