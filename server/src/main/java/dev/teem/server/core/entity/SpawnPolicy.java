package dev.teem.server.core.entity;

/**
 * A creature's spawn policy, which decides the caps that it counts against, whether it can despawn, and whether it
 * survives a restart.
 *
 * <p>{@code AMBIENT} creatures are a spawner's background population, and {@code ENCOUNTER} creatures come in a
 * director's waves. Both despawn when no player needs them. {@code PERSISTENT} creatures are saved. {@code PLACED}
 * creatures were put there by a command; they do not despawn, and are not saved.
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
