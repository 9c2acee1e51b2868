package dev.teem.server.core.entity;

/** The fields of an entity whose changes are sent to clients. */
public enum EntityField {
    MOTION,
    HEALTH,
    ACTIVITY,
    NAME,
    OWNER,
    CARRYING,
    COUNT,
    ATTRIBUTES
}
