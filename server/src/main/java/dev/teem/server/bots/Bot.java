package dev.teem.server.bots;

import dev.teem.client.ClientListener;
import dev.teem.client.Entity;
import dev.teem.client.Point;
import dev.teem.client.Scope;
import dev.teem.client.TeemClient;
import dev.teem.client.TeemException;
import dev.teem.protocol.v1.Appear;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.Warp;
import dev.teem.protocol.v1.Welcome;
import java.util.Comparator;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * A scripted player on a real client connection. It wanders, stops to look around, and hunts creatures that come near.
 * It runs on its client's event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A refused attack or pick-up is simply tried again.
final class Bot implements ClientListener {
    static final int STEPS_A_SECOND = 20;
    static final int REGION_RADIUS = 1;
    static final int CHUNK_RADIUS = 1;

    private static final double ROAM_BLOCKS = 90;
    private static final double NOTICE_BLOCKS = 28;
    private static final double STROLL_SHARE = 0.5;
    private static final double CHASE_SHARE = 0.85;
    /** A bot ignores creatures that would take more attacks than this to kill. */
    private static final int MOST_BLOWS = 12;

    private static final double TURN_DEGREES = 12;

    private enum Doing {
        LOOKING,
        STROLLING,
        CHASING
    }

    private final TeemClient client;
    private final Scope scope;
    private final Legs legs;
    private final Tally tally;
    private final SplittableRandom random;
    private Point home = new Point(0, 0, 0);
    private String homeSpace = "";
    private Doing doing = Doing.LOOKING;
    private int stepsLeft;
    private Point goal = home;
    private long prey;
    private long nextBlowTick;
    private double yaw;
    private double wantedYaw;

    Bot(TeemClient client, Tally tally, long seed) {
        this.client = client;
        this.scope = client.scope();
        this.legs = new Legs(scope);
        this.tally = tally;
        this.random = new SplittableRandom(seed);
    }

    TeemClient client() {
        return client;
    }

    @Override
    public void onConnected(Welcome welcome) {
        nextBlowTick = 0;
        arrive(welcome.getWarp());
    }

    @Override
    public void onFrame(Frame frame) {
        if (frame.hasWarp()) {
            arrive(frame.getWarp());
        }
        tally.note(frame, scope.welcome().getPlayer());
    }

    @Override
    public void onDisconnected(TeemException cause, boolean willReconnect) {
        tally.noteDisconnection();
    }

    private void arrive(Warp warp) {
        Point feet = Point.of(warp.getFeet());
        legs.standAt(feet);
        if (!warp.getSpace().equals(homeSpace) || feet.distanceTo(home) > 2 * ROAM_BLOCKS) {
            home = feet;
            homeSpace = warp.getSpace();
        }
        begin(Doing.LOOKING, 0.5);
    }

    void step() {
        if (!client.isConnected()) {
            return;
        }
        if (scope.entity(scope.welcome().getPlayer()).filter(Bot::isAlive).isPresent()) {
            legs.fall();
            switch (doing) {
                case LOOKING -> lookAbout();
                case STROLLING -> stroll();
                case CHASING -> chase();
            }
        }
        double turn = Math.IEEEremainder(wantedYaw - yaw, 360);
        yaw = Math.IEEEremainder(yaw + Math.max(-TURN_DEGREES, Math.min(TURN_DEGREES, turn / 3)), 360);
        client.view(legs.feet(), (float) yaw, 0);
    }

    private void begin(Doing next, double seconds) {
        doing = next;
        stepsLeft = (int) (seconds * STEPS_A_SECOND);
    }

    private void lookAbout() {
        if (stepsLeft % STEPS_A_SECOND == 0) {
            wantedYaw = yaw + random.nextDouble(-100, 100);
        }
        if (stepsLeft-- <= 0) {
            gather();
            double angle = random.nextDouble(2 * Math.PI);
            double distance = ROAM_BLOCKS * Math.sqrt(random.nextDouble());
            goal = home.plus(distance * Math.sin(angle), 0, distance * Math.cos(angle));
            begin(Doing.STROLLING, random.nextDouble(8, 20));
        }
    }

    /** Picks up the drops within reach that no pet has fetched while the bot was looking around. */
    private void gather() {
        scope.entities().stream()
                .filter(entity -> entity.kind() == Appear.Kind.KIND_DROP && isInReach(entity))
                .forEach(drop -> client.pickUp(drop.id()));
    }

    private void stroll() {
        Point feet = legs.feet();
        if (stepsLeft-- <= 0 || Math.hypot(goal.x() - feet.x(), goal.z() - feet.z()) < 2) {
            begin(Doing.LOOKING, random.nextDouble(1, 4));
            return;
        }
        wantedYaw = legs.walk(goal, stride(STROLL_SHARE));
        if (random.nextInt(2 * STEPS_A_SECOND) == 0) {
            nearestPrey().ifPresent(found -> {
                prey = found.id();
                begin(Doing.CHASING, 12);
            });
        }
    }

    private Optional<Entity> nearestPrey() {
        return scope.entities().stream()
                .filter(this::isFairGame)
                .filter(entity ->
                        distanceTo(entity) < NOTICE_BLOCKS && placeOf(entity).distanceTo(home) < ROAM_BLOCKS)
                .min(Comparator.comparingDouble(this::distanceTo));
    }

    /**
     * Returns whether a bot may attack an entity. Pets and building residents are spared, because their archetypes have
     * no category.
     */
    private boolean isFairGame(Entity entity) {
        var archetype = scope.catalog().getArchetypesMap().get(entity.archetype());
        return entity.kind() == Appear.Kind.KIND_CREATURE
                && isAlive(entity)
                && entity.state().getOwner() == 0
                && archetype != null
                && !archetype.getCategory().isEmpty()
                && entity.state().getHealth()
                        <= (long) MOST_BLOWS * scope.stats().getDamage();
    }

    private void chase() {
        Entity target = scope.entity(prey).filter(Bot::isAlive).orElse(null);
        if (target == null || stepsLeft-- <= 0 || legs.feet().distanceTo(home) > 1.25 * ROAM_BLOCKS) {
            begin(Doing.LOOKING, random.nextDouble(2, 4)); // Gives a pet time to fetch the drop.
            return;
        }
        boolean close = distanceTo(target) < scope.stats().getReach() / 2;
        wantedYaw = close ? legs.headingTo(placeOf(target)) : legs.walk(placeOf(target), stride(CHASE_SHARE));
        if (isInReach(target) && scope.tick() >= nextBlowTick) {
            nextBlowTick = scope.tick() + scope.stats().getAttackCooldownTicks() + 2;
            client.attack(prey);
        }
    }

    /** Returns the length of one step. It is at most half a block, because a longer step could pass through a wall. */
    private double stride(double shareOfSpeed) {
        return Math.min(0.5, shareOfSpeed * scope.stats().getSpeed() / STEPS_A_SECOND);
    }

    private boolean isInReach(Entity entity) {
        return distanceTo(entity) < 0.9 * scope.stats().getReach();
    }

    private double distanceTo(Entity entity) {
        return placeOf(entity).distanceTo(legs.feet());
    }

    private Point placeOf(Entity entity) {
        return entity.pointAt((double) scope.tick());
    }

    private static boolean isAlive(Entity entity) {
        return entity.state().getHealth() > 0;
    }
}
