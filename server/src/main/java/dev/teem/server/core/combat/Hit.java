package dev.teem.server.core.combat;

import dev.teem.server.core.base.Event;
import dev.teem.server.core.entity.Entity;

/**
 * The event for damage that was dealt.
 *
 * @param attacker the attacker's entity id, or 0
 * @param amount the damage after armor
 * @param dealt the health that the victim lost, which is less than {@code amount} if it had less left
 * @param region the region that the victim was in
 * @param isAttack true for the blow of a player or a creature; false for damage from a host, an effect or a fall
 */
public record Hit(Entity victim, long attacker, int amount, int dealt, boolean fatal, long region, boolean isAttack)
        implements Event {}
