package dev.teem.server.core.space;

import dev.teem.server.core.base.Saved;

/**
 * A space that was made from a template. Erasing it erases every record of the space.
 *
 * @param id tells it from an earlier space of the same name
 * @param owner the player whose homeworld it is, or 0 if a host made it
 */
public record SavedSpace(String name, long id, String template, long seed, long owner) implements Saved {}
