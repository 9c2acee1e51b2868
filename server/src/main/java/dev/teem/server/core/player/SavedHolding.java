package dev.teem.server.core.player;

import dev.teem.server.core.base.Saved;

/** Whose a holding is. The count that the ring goes by is saved with the system. */
public record SavedHolding(long id, long player, String system) implements Saved {}
