package dev.teem.server.core.space;

import dev.teem.server.core.base.SavedRecord;

/**
 * The saved record of an instance, which is a space made from a template. Erasing it erases every record of the space.
 *
 * @param id distinguishes the space from an earlier one of the same name
 * @param owner the player whose homeworld it is, or 0 if a host (the studio's game logic) created it
 */
public record SavedSpace(String name, long id, String template, long seed, long owner) implements SavedRecord {}
