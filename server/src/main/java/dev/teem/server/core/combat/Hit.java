package dev.teem.server.core.combat;

import dev.teem.server.core.base.Event;
import dev.teem.server.core.entity.Entity;

/**
 * Damage that landed.
 *
 * @param attacker an entity's id, or 0
 * @param amount after armor
 * @param region where the victim was
 */
public record Hit(Entity victim, long attacker, int amount, boolean fatal, long region) implements Event {}
