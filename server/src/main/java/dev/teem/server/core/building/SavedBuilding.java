package dev.teem.server.core.building;

import dev.teem.server.core.base.SavedRecord;

/**
 * The saved state of a building. Its occupants are not listed here, because each creature saves its own container.
 *
 * @param residentsMade how many residents (creatures that live here) have been created. Each is created once, so a
 *     resident that dies is not replaced
 */
public record SavedBuilding(String space, String name, long id, int residentsMade) implements SavedRecord {}
