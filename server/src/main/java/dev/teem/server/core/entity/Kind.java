package dev.teem.server.core.entity;

/** The three kinds of entity. */
public enum Kind {
    PLAYER,
    CREATURE,
    DROP
}
