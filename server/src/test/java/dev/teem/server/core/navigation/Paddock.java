package dev.teem.server.core.navigation;

import static org.assertj.core.api.Assertions.fail;

import dev.teem.content.Archetype;
import dev.teem.content.Range;
import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Appearance;
import dev.teem.server.core.entity.Directory;
import dev.teem.server.core.entity.Entities;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.entity.StatOverrides;
import dev.teem.server.core.entity.Stats;
import dev.teem.server.core.entity.Tenure;
import dev.teem.server.core.terrain.Matter;
import dev.teem.server.core.terrain.Plot;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs terrain, entities and a navigator without the rest of the world. Every tick fails the test if a moving entity is
 * inside a solid block or on terrain that is not in memory.
 */
final class Paddock {
    final Plot plot;
    final Footing footing;
    final Entities entities;
    final Budget budget = new Budget(0);
    private final PathBudgets budgets = new PathBudgets(budget);
    final Navigator navigator;
    final List<WalkEnd> ends = new ArrayList<>();
    int nodesPerTick = 20_000;
    boolean answersLoads = true;
    private long nextId = 1;

    Paddock(Plot plot) {
        this.plot = plot;
        footing = new Footing(plot.terrain);
        entities = new Entities("plot", plot.clock, new Directory(), event -> {});
        navigator = new Navigator(plot.clock, plot.terrain, footing, entities, budgets);
    }

    static Position at(double x, double y, double z) {
        return new Position(Position.units(x), Position.units(y), Position.units(z));
    }

    static Goal exactly(Position to) {
        return new Goal(to, 0, Urgency.URGENT, true, 40_000);
    }

    static void setSpeed(Entity creature, float speed, boolean fly) {
        creature.setStats(new Stats(speed, 10, 0, 0, 1, 1, fly), StatOverrides.NONE);
    }

    /** Adds a creature that walks 4 blocks a second. */
    Entity creature(double width, double height, Position at) {
        var archetype = new Archetype(
                "beast",
                null,
                width,
                height,
                10,
                4,
                0,
                16,
                "still",
                new Range(1, 1),
                8,
                1,
                null,
                "still",
                0,
                List.of(),
                List.of());
        var creature = Entity.creature(nextId++, archetype, "", Tenure.PLACED, Path.standing(at, now(), 0, 0));
        setSpeed(creature, 4, false);
        entities.setHealth(creature, 10);
        return add(creature);
    }

    Entity drop(Position at) {
        return add(Entity.drop(nextId++, "bone", 1, Path.standing(at, now(), 0, 0)));
    }

    private Entity add(Entity entity) {
        plot.terrain.takeEditedBoxes();
        entities.add(entity, Appearance.PLACED);
        return entity;
    }

    long now() {
        return plot.clock.now();
    }

    Position where(Entity entity) {
        return entities.positionOf(entity);
    }

    void tick() {
        plot.clock.advance();
        budgets.refill(nodesPerTick);
        entities.crossRegions();
        if (answersLoads) {
            plot.answerLoads();
        }
        navigator.noteEdits(
                plot.terrain.takeEditedBoxes(), drop -> entities.all().stream().anyMatch(e -> drop.equals(e.cargo())));
        ends.addAll(navigator.takeEnded());
        navigator.plan();
        entities.takeChanges();
        for (var entity : entities.all()) {
            var cells = entity.size().cellsAt(where(entity));
            boolean moving = entity.path().endTick() > now();
            if (moving && (plot.terrain.any(Matter.SOLID, cells) || !plot.terrain.isResident(cells))) {
                fail("%s is in a block or off the terrain at %s on %s", entity, where(entity), entity.path());
            }
        }
    }

    void run(int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            tick();
        }
    }

    boolean reaches(Entity creature, Goal goal) {
        navigator.walk(creature, goal);
        return awaitEnd(creature, () -> {});
    }

    boolean awaitEnd(Entity creature, Runnable eachTick) {
        ends.clear();
        for (int tick = 0; tick < 100_000; tick++) {
            tick();
            eachTick.run();
            for (var end : ends) {
                if (end.walker().equals(creature)) {
                    return end.reached();
                }
            }
            ends.clear();
        }
        return fail("the walk never ended");
    }
}
