package peer;

import java.util.concurrent.ThreadLocalRandom;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.ai.GoalSelector;

/**
 * Rests for one to five seconds, then walks to a point nearby. Minestom's {@code RandomStrollGoal} keeps a list of every
 * block within its radius for each creature, which is 35,937 points at this radius.
 */
final class StrollGoal extends GoalSelector {
    private static final int ROAM = 16;
    private static final int LEASH = 64;

    private final Field field;
    private final Pos home;
    private long nextWalkTick;

    StrollGoal(Fighter fighter, Field field) {
        super(fighter);
        this.field = field;
        home = field.middleOf(fighter.plot());
    }

    @Override
    public boolean shouldStart() {
        return true;
    }

    @Override
    public void start() {
        restAfter(0);
    }

    @Override
    public void tick(long time) {
        if (entityCreature.getAliveTicks() < nextWalkTick) {
            return;
        }
        var random = ThreadLocalRandom.current();
        double angle = random.nextDouble(2 * Math.PI);
        double blocks = random.nextDouble(ROAM);
        Pos feet = entityCreature.getPosition();
        Pos goal = feet.add(blocks * Math.cos(angle), 0, blocks * Math.sin(angle));
        if (field.contains(goal.x(), goal.z())
                && goal.distance(home) < Math.max(LEASH, feet.distance(home))
                && !entityCreature.getInstance().getBlock(goal).solid()) {
            entityCreature.getNavigator().setPathTo(goal);
            restAfter((long) (blocks / FlatNodeFollower.BLOCKS_PER_TICK));
        }
    }

    private void restAfter(long ticks) {
        nextWalkTick = entityCreature.getAliveTicks() + ticks + ThreadLocalRandom.current().nextInt(20, 101);
    }

    @Override
    public boolean shouldEnd() {
        return false;
    }

    @Override
    public void end() {}
}
