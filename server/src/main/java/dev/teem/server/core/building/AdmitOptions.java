package dev.teem.server.core.building;

/**
 * The options for admitting a creature into a building or a carrier (a creature that holds others).
 *
 * @param asPatient whether the creature takes one of a hospital's beds
 * @param timer how long the creature stays inside, in ticks
 * @param priority among occupants that are due together, the lowest leaves first
 * @param hold whether the creature stays inside regardless of its timer
 */
public record AdmitOptions(boolean asPatient, long timer, int priority, boolean hold) {}
