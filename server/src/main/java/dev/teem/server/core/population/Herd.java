package dev.teem.server.core.population;

import dev.teem.content.Archetype;
import dev.teem.content.Cell;
import dev.teem.content.Rule;
import java.util.List;

/**
 * One entry of the spawn queue: the creatures of one draw, which are made together or not at all.
 *
 * @param minimum fewer than this are not made
 */
record Herd(Call call, Rule rule, List<Member> members, int minimum, long queuedTick) {
    record Member(Archetype archetype, String variant, Cell cell, Ticket ticket) {}
}
