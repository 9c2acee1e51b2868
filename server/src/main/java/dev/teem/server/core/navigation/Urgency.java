package dev.teem.server.core.navigation;

/** Whose search goes first when the budget is short. */
public enum Urgency {
    URGENT,
    LEISURELY
}
