package dev.teem.server.core.building;

import dev.teem.server.core.base.Saved;

/**
 * A building's own state. Who is inside is saved with each creature.
 *
 * @param residentsMade residents are made once, so one that died is not replaced
 */
public record SavedBuilding(String space, String name, long id, int residentsMade) implements Saved {}
