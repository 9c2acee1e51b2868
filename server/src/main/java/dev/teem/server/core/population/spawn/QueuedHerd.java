package dev.teem.server.core.population.spawn;

import dev.teem.content.Archetype;
import dev.teem.content.Cell;
import dev.teem.content.SpawnRule;
import dev.teem.server.core.population.cap.CapTicket;
import java.util.List;

/**
 * One entry of the spawn queue: a herd, which is the creatures from one pick of a spawn rule. They spawn close together
 * on the same tick.
 *
 * @param minimum if fewer members than this are still valid, none is spawned
 */
record QueuedHerd(SpawnRequest request, SpawnRule rule, List<Member> members, int minimum, long queuedTick) {
    record Member(Archetype archetype, String variant, Cell cell, CapTicket ticket) {}
}
