package dev.teem.server.bench;

/** What a {@link Probe} tells. Totals are since the server started. */
enum Count {
    /** The server's {@link System#nanoTime}. */
    CLOCK_NANOS,
    TICKS,
    LATE_TICKS,
    SCHEDULE_RESTARTS,
    TICK_NANOS,
    // These three are of the ticks since the reading before.
    TICK_P50_NANOS,
    TICK_P99_NANOS,
    TICK_MAX_NANOS,
    PLAYERS,
    CREATURES,
    SPAWNS,
    DESPAWNS,
    KILLS,
    DELIVERIES,
    RELEASES,
    RAYS,
    PROBED_CELLS,
    PATH_NODES,
    HOLDINGS,
    RING_RADIUS,
    RING_CELLS,
    RING_FOOTPRINTS
}
