package peer;

import java.util.concurrent.ThreadLocalRandom;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.ai.TargetSelector;
import net.minestom.server.entity.ai.target.ClosestEntityTarget;
import net.minestom.server.entity.ai.target.LastEntityDamagerTarget;

/**
 * Prefers an attacker to an enemy that the fighter has only noticed, and keeps a target until it dies or gets away. The
 * goals ask for a target in every tick, but Minestom's selectors run only once a second, as often as Teem's creatures look.
 */
final class EnemySelector extends TargetSelector {
    /** From 16 blocks on, Minestom would search 25 chunks instead of 9. */
    private static final float SENSES = 15.99f;

    private static final int TICKS_BETWEEN_LOOKS = 20;

    private final Fighter fighter;
    private final TargetSelector attacker;
    private final TargetSelector nearest;
    private final TargetSelector nearestInSight;
    private long nextLookTick = ThreadLocalRandom.current().nextInt(TICKS_BETWEEN_LOOKS);
    private boolean isFightingBack;

    EnemySelector(Fighter fighter) {
        super(fighter);
        this.fighter = fighter;
        attacker = new LastEntityDamagerTarget(fighter, SENSES);
        nearest = new ClosestEntityTarget(fighter, SENSES, fighter::isEnemy);
        nearestInSight = new ClosestEntityTarget(
                fighter, SENSES, entity -> fighter.isEnemy(entity) && fighter.hasLineOfSight(entity));
    }

    @Override
    public Entity findTarget() {
        Entity target = fighter.getTarget();
        if (!fighter.isEnemy(target) || fighter.getDistanceSquared(target) > SENSES * SENSES) {
            target = null;
            isFightingBack = false;
        }
        if (!isFightingBack && fighter.getAliveTicks() >= nextLookTick) {
            nextLookTick = fighter.getAliveTicks() + TICKS_BETWEEN_LOOKS;
            Entity lastAttacker = attacker.findTarget();
            isFightingBack = fighter.isEnemy(lastAttacker);
            target = isFightingBack ? lastAttacker : target != null ? target : look();
        }
        fighter.setTarget(target);
        return target;
    }

    /** The nearest enemy is usually in sight, and then one ray is enough. */
    private Entity look() {
        Entity enemy = nearest.findTarget();
        return enemy == null || fighter.hasLineOfSight(enemy) ? enemy : nearestInSight.findTarget();
    }
}
