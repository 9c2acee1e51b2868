package dev.teem.server.core.geometry.path;

/** How a body gets from one place to another. */
public enum MoveMode {
    /** Along the ground, up and down steps, and never from dry land into liquid. */
    WALK,

    /** Through the air where that is possible, and otherwise along the ground. */
    FLY
}
