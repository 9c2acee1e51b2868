package dev.teem.server.core.terrain;

/**
 * The priority of a request for a terrain column. As the memory for terrain fills up, the less important requests are
 * rejected first, so there is always room left for the more important ones.
 */
public enum LoadPriority {
    /** The ground on which a player lands or walks. These loads are also started before all others. */
    PLAYER(8),

    /** Cells that a host is about to edit. */
    EDIT(7),

    /** What creatures, spawners and sight checks need. */
    SIMULATION(6),

    /** Terrain that is only sent to a client, close to the middle of what the client sees. */
    NEAR_VIEW(5),

    /** The rest of the terrain that is only sent to a client. */
    FAR_VIEW(4);

    /** Requests are accepted until this many eighths of the memory for terrain are in use. */
    final int eighthsOfMemory;

    LoadPriority(int eighthsOfMemory) {
        this.eighthsOfMemory = eighthsOfMemory;
    }
}
