package dev.teem.server.core.entity;

/** The three kinds of entity. */
public enum EntityKind {
    PLAYER,
    CREATURE,
    DROP
}
