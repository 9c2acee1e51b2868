package dev.teem.server.core.entity;

/**
 * A creature's spawn policy, which decides the caps that it counts against, whether it can despawn, and whether it
 * survives a restart.
 */
public enum SpawnPolicy {
    AMBIENT,
    ENCOUNTER,
    PERSISTENT,
    PLACED;

    /** Returns whether creatures with this policy despawn automatically, for example when far from every player. */
    public boolean canDespawn() {
        return this == AMBIENT || this == ENCOUNTER;
    }
}
