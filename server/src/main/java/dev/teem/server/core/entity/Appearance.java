package dev.teem.server.core.entity;

/** Why an entity came into the world. */
public enum Appearance {
    /** It was read from the disk. */
    SCOPE,
    SPAWNED,
    RELEASED,
    DROPPED,
    PLACED,
    JOINED
}
