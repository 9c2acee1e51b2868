package dev.teem.content;

/** What a player may be. {@code homeworld} names a template space. Just one species of a world is the default. */
public record Species(String name, String homeworld, boolean isDefault) {}
