package dev.teem.content;

/**
 * Puts a spawner definition at a place in a space. The placement's name identifies the running spawner. {@code at} is
 * ignored if the spawner spawns around players.
 */
public record Placement(String name, SpawnerDefinition spawner, String space, Cell at) {}
