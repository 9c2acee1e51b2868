package dev.teem.server.simulate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.teem.content.Cell;
import dev.teem.content.TerrainDefinition;
import dev.teem.server.core.World;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Dice;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Size;
import dev.teem.server.core.command.Act;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.Teleport;
import dev.teem.server.core.entity.Kind;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.player.Visit;
import dev.teem.server.core.sight.Gaze;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A scripted player in a simulation. It walks from one spawner's area to the next, looks around, and attacks creatures
 * that come within reach.
 */
final class Rambler {
    private static final double STAY_SECONDS = 60;
    private static final double PACE = 0.6;

    /** A place farther than this, or in another space, is reached by a teleport. */
    private static final double LONGEST_WALK_BLOCKS = 250;

    /** One place on the players' tour. A null cell means the space's start. */
    record Stop(String space, @Nullable Cell cell) {}

    private final long session;
    private final long seed;
    private final List<Stop> tour;
    private int stop;
    private long leaveTick;
    private long turnTick;
    private @Nullable Position goal;
    private double heading;
    private float yaw;
    private int seq;

    Rambler(long session, long seed, List<Stop> tour, int firstStop) {
        this.session = session;
        this.seed = seed;
        this.tour = tour;
        this.stop = firstStop;
    }

    void act(World world, List<Input> inputs) {
        var visit = world.players().roster().visitOfSession(session);
        if (visit == null || !visit.body().isAlive()) {
            return;
        }
        var clock = world.commons().clock();
        var dice = new Dice(seed, "rambler", session, clock.now());
        if (visit.scope() == null) {
            ask(inputs, new Act.Subscribe(2, 0));
        }
        if (clock.now() >= leaveTick && !tour.isEmpty()) {
            leaveTick = clock.now() + clock.seconds(STAY_SECONDS * (0.5 + dice.fraction()));
            setOut(world, visit, tour.get(stop++ % tour.size()), inputs);
        }
        if (clock.now() >= turnTick) {
            turnTick = clock.now() + clock.seconds(1 + 3 * dice.fraction());
            boolean far = goal != null && goal.groundDistance(visit.feet()) > 40;
            heading = far
                    ? Path.yawToward(visit.feet(), requireNonNull(goal)) + dice.between(-20, 20)
                    : dice.between(-180, 180);
        }
        walk(visit, clock, dice, inputs);
        if ((clock.now() + session) % clock.seconds(0.5) == 0) {
            fight(visit, inputs);
        }
    }

    private void setOut(World world, Visit visit, Stop next, List<Input> inputs) {
        var homeworld = visit.player().homeworld();
        var definition = requireNonNull(world.content().spaces().get(next.space));
        var home = homeworld == null ? null : world.spaces().find(homeworld.space());
        var space = definition.template() ? home : world.spaces().find(next.space);
        if (space == null || !space.definition().name().equals(next.space)) {
            leaveTick = 0;
            return;
        }
        var cell = next.cell != null
                ? next.cell
                : requireNonNullElse(definition.start(), new Cell(0, TerrainDefinition.MAX_Y, 0));
        goal = Position.floorOf(cell);
        if (space != visit.space() || goal.groundDistance(visit.feet()) > LONGEST_WALK_BLOCKS) {
            var teleport = new Teleport(visit.player().id(), space.name(), goal);
            inputs.add(new Input.Batch(-session, 0, "", List.of(teleport)));
        }
    }

    private void walk(Visit visit, Clock clock, Dice dice, List<Input> inputs) {
        var parts = visit.space().parts();
        var feet = visit.feet();
        yaw += (float) Math.max(-6, Math.min(6, StrictMath.IEEEremainder(heading - yaw, 360)));
        double blocks = Math.min(0.9, PACE * visit.body().stats().speed() / clock.tickRate());
        double radians = StrictMath.toRadians(heading);
        var raised = feet.plus(
                Position.units(blocks * StrictMath.sin(radians)),
                Position.BLOCK,
                Position.units(blocks * StrictMath.cos(radians)));
        var next = feet;
        boolean resident = parts.terrain().isResident(Size.PLAYER.cellsAt(raised));
        if (resident && !parts.footing().fits(Size.PLAYER, feet)) {
            next = feet.plus(0, Position.units(blocks), 0); // A teleport ended inside a hill, so climb out.
        } else if (resident && parts.footing().fits(Size.PLAYER, raised)) {
            var landed = parts.footing().landing(Size.PLAYER, raised);
            next = landed.y() > 0 ? landed : feet;
        }
        if (next.equals(feet)) {
            heading += dice.between(60, 120);
        }
        ask(inputs, new Act.View(++seq, visit.warp().id(), next, new Gaze(yaw, 0, 0)));
    }

    private void fight(Visit visit, List<Input> inputs) {
        visit.space().parts().entities().near(visit.feet(), visit.body().stats().reach(), Kind.CREATURE).stream()
                .filter(creature -> creature.isAlive()
                        && creature.owner() == 0
                        && creature.archetype().category() != null)
                .findFirst()
                .ifPresent(prey -> ask(inputs, new Act.Strike(prey.id())));
    }

    private void ask(List<Input> inputs, Act act) {
        inputs.add(new Input.Request(session, 0, act));
    }
}
