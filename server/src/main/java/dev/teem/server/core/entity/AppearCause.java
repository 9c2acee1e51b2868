package dev.teem.server.core.entity;

/** Why an entity came into the world. */
public enum AppearCause {
    /** The entity was loaded from disk. */
    SCOPE,
    SPAWNED,
    RELEASED,
    DROPPED,
    PLACED,
    JOINED
}
