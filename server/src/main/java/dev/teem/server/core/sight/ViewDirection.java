package dev.teem.server.core.sight;

/**
 * The view direction that a player's client reports. All angles are in degrees.
 *
 * @param cone the full angle of the field of view
 */
public record ViewDirection(float yaw, float pitch, float cone) {}
