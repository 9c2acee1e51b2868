package dev.teem.server.core.entity;

/** The parts of an entity whose change clients are told of. */
public enum Field {
    MOTION,
    HEALTH,
    ACTIVITY,
    NAME,
    OWNER,
    CARRYING,
    COUNT,
    ATTRIBUTES
}
