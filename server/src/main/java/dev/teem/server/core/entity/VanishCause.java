package dev.teem.server.core.entity;

/** Why an entity left the world. */
public enum VanishCause {
    DESPAWNED,
    DECAYED,
    TAKEN,
    ADMITTED,
    REMOVED,
    LEFT
}
