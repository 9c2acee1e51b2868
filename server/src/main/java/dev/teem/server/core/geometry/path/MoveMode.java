package dev.teem.server.core.geometry.path;

/** How a body gets from one place to another. */
public enum MoveMode {
    /** Along the ground, up and down steps, and through swimmable liquid that is no deeper than the body is tall. */
    WALK,
    /** In any direction through swimmable liquid, and never out of it. */
    SWIM,
    /** In any direction through the air, and never into liquid. */
    FLY,
    /** Along the ground, and in any direction through swimmable liquid. */
    AMPHIBIOUS
}
