package dev.teem.content;

/**
 * A species that a player may choose in a world with a universe. {@code homeworld} names the template space from which
 * that player's homeworld is made. Exactly one of a world's species is the default.
 */
public record Species(String name, String homeworld, boolean isDefault) {}
