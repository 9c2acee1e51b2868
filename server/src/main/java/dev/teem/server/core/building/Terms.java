package dev.teem.server.core.building;

/**
 * What an admission asks for.
 *
 * @param timer in ticks
 * @param priority among those due together, the lowest leaves first
 * @param hold keeps it inside whatever its timer
 */
public record Terms(boolean asPatient, long timer, int priority, boolean hold) {}
