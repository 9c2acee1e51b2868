package dev.teem.server.tools.bench;

/** The values that a {@link Probe} reports from the server under test. Totals count from the server's start. */
enum ProbeCounter {
    /** The server's {@link System#nanoTime}. */
    CLOCK_NANOS,
    TICKS,
    LATE_TICKS,
    SCHEDULE_RESTARTS,
    TICK_NANOS,
    // These three cover only the ticks since the previous sample.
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
    PERCEPTION_STEPS,
    HITS,
    HOLDINGS,
    RING_RADIUS,
    RING_CELLS,
    RING_FOOTPRINTS
}
