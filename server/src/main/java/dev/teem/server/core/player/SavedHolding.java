package dev.teem.server.core.player;

import dev.teem.server.core.base.SavedRecord;

/**
 * The saved record of which player owns a holding (a settlement) in an orbital system. The holding count that decides
 * how far out new players are placed is saved separately, with the system.
 *
 * @param system the orbital system's id
 */
public record SavedHolding(long id, long player, String system) implements SavedRecord {}
