package dev.teem.server.core.entity;

/** The policy under which a creature lives: what it counts against, and whether it outlasts a restart. */
public enum Tenure {
    AMBIENT,
    ENCOUNTER,
    PERSISTENT,
    PLACED;

    /** Whether the despawn bands apply. */
    public boolean isBanded() {
        return this == AMBIENT || this == ENCOUNTER;
    }
}
