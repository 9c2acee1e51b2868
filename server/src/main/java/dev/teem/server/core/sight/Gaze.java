package dev.teem.server.core.sight;

/**
 * Where a player says that they look.
 *
 * @param cone the full angle of the view, in degrees like the others
 */
public record Gaze(float yaw, float pitch, float cone) {}
