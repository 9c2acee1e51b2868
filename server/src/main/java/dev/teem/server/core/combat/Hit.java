package dev.teem.server.core.combat;

import dev.teem.server.core.base.Event;
import dev.teem.server.core.entity.Entity;

/**
 * The event for damage that was dealt.
 *
 * @param attacker the attacker's entity id, or 0
 * @param amount the damage after armor
 * @param region the region that the victim was in
 */
public record Hit(Entity victim, long attacker, int amount, boolean fatal, long region) implements Event {}
