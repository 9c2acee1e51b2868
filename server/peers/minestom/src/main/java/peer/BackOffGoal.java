package peer;

import net.minestom.server.ServerFlag;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.ai.GoalSelector;

/** Walks an archer straight away from a target that has come too near, at most once a second. It needs no path. */
final class BackOffGoal extends GoalSelector {
    private static final double KEEP_AWAY = 6;

    private final Field field;
    private Vec step = Vec.ZERO;
    private int stepsLeft;
    private long nextStartTick;

    BackOffGoal(Fighter archer, Field field) {
        super(archer);
        this.field = field;
    }

    @Override
    public boolean shouldStart() {
        Entity target = entityCreature.getTarget();
        return target != null
                && entityCreature.getAliveTicks() >= nextStartTick
                && entityCreature.getDistanceSquared(target) < KEEP_AWAY * KEEP_AWAY;
    }

    @Override
    public void start() {
        Vec away = entityCreature.getPosition().sub(entityCreature.getTarget().getPosition()).asVec();
        step = away.normalize().mul(FlatNodeFollower.BLOCKS_PER_TICK);
        stepsLeft = (int) ((KEEP_AWAY + 1 - away.length()) / FlatNodeFollower.BLOCKS_PER_TICK);
        nextStartTick = entityCreature.getAliveTicks() + ServerFlag.SERVER_TICKS_PER_SECOND;
    }

    @Override
    public void tick(long time) {
        Pos next = entityCreature.getPosition().add(step);
        if (field.contains(next.x(), next.z())
                && !entityCreature.getInstance().getBlock(next).solid()) {
            entityCreature.refreshPosition(next);
            stepsLeft--;
        } else {
            stepsLeft = 0;
        }
    }

    @Override
    public boolean shouldEnd() {
        return stepsLeft <= 0;
    }

    @Override
    public void end() {}
}
