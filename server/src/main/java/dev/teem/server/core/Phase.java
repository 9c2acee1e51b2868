package dev.teem.server.core;

/** The steps of a tick, in order. */
public enum Phase {
    INPUTS,
    INTEREST,
    COMBAT,
    SPAWNING,
    BEHAVIOR,
    BUILDINGS,
    DESPAWNING,
    FLUSH
}
