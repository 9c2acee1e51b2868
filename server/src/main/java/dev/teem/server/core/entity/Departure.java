package dev.teem.server.core.entity;

/** Why an entity left the world. */
public enum Departure {
    /** It was carried over to another space. */
    SCOPE,
    DESPAWNED,
    DECAYED,
    TAKEN,
    ADMITTED,
    REMOVED,
    LEFT
}
