package dev.teem.server.core.combat;

import dev.teem.server.core.base.Event;
import dev.teem.server.core.base.Position;
import java.util.SortedMap;

/**
 * The event for the death of a player or a creature.
 *
 * @param archetype a creature's archetype or a player's species
 * @param at where its feet were
 * @param killer the id of the entity that dealt the fatal damage, or 0 if none did
 * @param damageBy the health that each attacker took from it, by entity id. A pet's damage is listed under its owner.
 */
public record Died(long id, String archetype, Position at, long killer, SortedMap<Long, Integer> damageBy)
        implements Event {}
