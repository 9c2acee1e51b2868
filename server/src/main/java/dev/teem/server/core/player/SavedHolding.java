package dev.teem.server.core.player;

import dev.teem.server.core.base.SavedRecord;

/**
 * The saved record of which player owns a holding (a settlement) in an orbital system. The holding count that sizes the
 * spawn ring is saved separately, with the system.
 */
public record SavedHolding(long id, long player, String system) implements SavedRecord {}
