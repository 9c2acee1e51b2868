package peer;

import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.event.entity.EntityDamageEvent;
import net.minestom.server.event.entity.EntityDeathEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;

/** The {@code battle} workload: builds the walls, keeps each plot's two factions at full strength, and counts the fight. */
final class Battle {
    private static final int WALLS_PER_PLOT = 6;
    private static final int WALL_HEIGHT = 3;
    private static final double ARCHER_SHARE = 0.25;

    private final Field field;
    private final Instance world;
    private final AtomicLong hits = new AtomicLong();
    private final AtomicLong kills = new AtomicLong();

    Battle(Field field, Instance world) {
        this.field = field;
        this.world = world;
    }

    void begin(int fighters) {
        // This seed and the order of the draws give the walls that Teem's workload has.
        var random = new Random(1);
        for (int wall = 0; wall < field.players() * WALLS_PER_PLOT; wall++) {
            buildWall(field.middleOf(wall / WALLS_PER_PLOT), random);
        }
        for (int number = 0; number < fighters; number++) {
            // About half of the first fighters start wounded, as in a battle under way. Otherwise they would die in waves.
            int health = Math.min(Fighter.HEALTH, random.nextInt(1, 2 * Fighter.HEALTH));
            spawn(number / 2 % field.players(), number % 2).setHealth(health);
        }
        world.eventNode().addListener(EntityDamageEvent.class, event -> {
            event.setSound(null);
            hits.incrementAndGet();
        });
        world.eventNode().addListener(EntityDeathEvent.class, event -> {
            var dead = (Fighter) event.getEntity();
            kills.incrementAndGet();
            world.scheduleNextTick(_ -> spawn(dead.plot(), dead.faction()));
        });
    }

    /** Returns the counts since the last call, as members of a JSON object. */
    String takeCounts() {
        long alive = world.getEntities().stream()
                .filter(entity -> entity instanceof Fighter fighter && !fighter.isDead())
                .count();
        return "\"hits\":" + hits.getAndSet(0) + ",\"kills\":" + kills.getAndSet(0) + ",\"alive\":" + alive;
    }

    private void buildWall(Pos middle, Random random) {
        int half = field.plotBlocks() / 2;
        int across = (random.nextBoolean() ? 1 : -1) * random.nextInt(8, half);
        int along = random.nextInt(-half, half - 8);
        int length = random.nextInt(4, 9);
        boolean alongX = random.nextBoolean();
        for (int step = along; step < along + length; step++) {
            for (int y = 0; y < WALL_HEIGHT; y++) {
                world.setBlock(alongX ? middle.add(step, y, across) : middle.add(across, y, step), Block.STONE);
            }
        }
    }

    private Fighter spawn(int plot, int faction) {
        Pos feet;
        do {
            feet = field.randomPointIn(plot);
        } while (world.getBlock(feet).solid());
        var fighter = new Fighter(field, plot, faction, ThreadLocalRandom.current().nextDouble() < ARCHER_SHARE);
        fighter.setInstance(world, feet).join();
        return fighter;
    }
}
