package dev.teem.server.core.geometry.path;

/** The priority of a path search, which decides which searches run first when the budget is short. */
public enum PathPriority {
    URGENT,
    LEISURELY
}
