package dev.teem.server.core.simulation;

import static dev.teem.server.core.simulation.RandomWorld.pick;
import static dev.teem.server.core.simulation.RandomWorld.pickFrom;

import dev.teem.server.core.Scene;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Size;
import dev.teem.server.core.command.Act;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.entity.Kind;
import dev.teem.server.core.player.Visit;
import dev.teem.server.core.sight.Gaze;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Simulates players who join and leave, walk, turn and fight at random. Some of their requests are invalid. */
final class RandomPlayers {
    private static final class Habit {
        float yaw;
        float turn;
        float pitch;
        float cone;
        double heading;
        double pace;
        int seq;
    }

    private final Scene scene;
    private final RandomWorld world;
    private final Random dice;
    private final Map<Long, Habit> habits = new HashMap<>();

    RandomPlayers(Scene scene, RandomWorld world, Random dice) {
        this.scene = scene;
        this.world = world;
        this.dice = dice;
    }

    void act() {
        var online = List.copyOf(scene.world().players().roster().online());
        if (dice.nextInt(online.size() < 2 ? 10 : 250) == 0) {
            long session = scene.connect(world.name("player" + dice.nextInt(4)), pick(dice, "", "", "yeti", "nobody"));
            if (dice.nextInt(10) == 0) {
                scene.send(new Input.Leave(session));
            }
        }
        for (var visit : online) {
            move(visit, habits.computeIfAbsent(visit.player().id(), id -> new Habit()));
            if (visit.scope() == null ? dice.nextInt(10) == 0 : dice.nextInt(400) == 0) {
                ask(visit, new Act.Subscribe(pick(dice, 1, 1, 1, 2, 3), 0));
            } else if (dice.nextInt(8) == 0) {
                meddle(visit);
            } else if (dice.nextInt(1500) == 0) {
                scene.send(new Input.Leave(visit.session()));
            }
        }
    }

    private void move(Visit visit, Habit habit) {
        if (dice.nextInt(40) == 0) {
            habit.turn = pick(dice, 0f, 0f, 0f, 2f, -5f, 25f);
            habit.pitch = pick(dice, 0f, 0f, -40f, 80f);
            habit.cone = pick(dice, 0f, 0f, 170f);
            habit.heading = dice.nextDouble() * 2 * Math.PI;
            habit.pace = pick(dice, 0.0, 0.2, 0.39, 0.39, 0.6);
        }
        if (dice.nextInt(6) == 0) {
            return;
        }
        habit.yaw += habit.turn;
        var feet = visit.feet();
        var next = feet.plus(
                Position.units(habit.pace * StrictMath.sin(habit.heading)),
                0,
                Position.units(habit.pace * StrictMath.cos(habit.heading)));
        var footing = visit.space().parts().footing();
        var raised = next.plus(0, Position.BLOCK, 0);
        if (footing.fits(Size.PLAYER, raised) && dice.nextInt(50) > 0) {
            next = footing.landing(Size.PLAYER, raised);
        } else if (dice.nextInt(20) > 0) {
            next = feet;
        }
        var view = new Act.View(
                ++habit.seq,
                visit.warp().id(),
                next.y() == 0 ? feet : next,
                new Gaze(habit.yaw, habit.pitch, habit.cone));
        scene.send(new Input.Request(visit.session(), 0, view));
    }

    private void meddle(Visit visit) {
        var entities = visit.space().parts().entities();
        double beyondReach = scene.world().content().world().players().reach() + 1;
        var near = entities.near(
                visit.feet(), beyondReach, pick(dice, Kind.CREATURE, Kind.CREATURE, Kind.DROP, Kind.PLAYER));
        var target = near.isEmpty() ? visit.body() : pickFrom(dice, near);
        int choice = dice.nextInt(60);
        if (target.kind() == Kind.DROP) {
            ask(visit, new Act.PickUp(target.id()));
        } else if (choice == 0) {
            ask(
                    visit,
                    new Act.Travel(pick(
                            dice,
                            "field",
                            "field",
                            world.name("made0"),
                            "cave",
                            "home-" + target.id(),
                            "home-" + (target.id() + 9))));
        } else if (choice < 4) {
            var cell = visit.feet().cell().plus(dice.nextInt(7) - 3, dice.nextInt(3) - 1, dice.nextInt(7) - 3);
            ask(visit, new Act.SetBlock(cell, pickFrom(dice, RandomWorld.BLOCKS)));
        } else if (choice < 20) {
            ask(visit, new Act.Tame(target.id(), world.name("Rex")));
        } else if (target.owner() == 0 || choice == 20) {
            ask(visit, new Act.Strike(target.id()));
        }
    }

    private void ask(Visit visit, Act act) {
        scene.post(visit.session(), act);
    }
}
