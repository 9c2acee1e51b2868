package dev.teem.content;

/** A spawner at a place. The name is its key. {@code at} means nothing to a spawner around players. */
public record Placement(String name, SpawnerDefinition spawner, String space, Cell at) {}
