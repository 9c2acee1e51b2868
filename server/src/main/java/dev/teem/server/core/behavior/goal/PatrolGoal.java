package dev.teem.server.core.behavior.goal;

import dev.teem.content.Cell;
import dev.teem.content.GoalDefinition;
import dev.teem.content.GoalParameter;
import dev.teem.content.GoalType;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.behavior.agent.Agent;
import dev.teem.server.core.behavior.agent.Goal;
import dev.teem.server.core.entity.Home;
import dev.teem.server.core.geometry.path.PathPriority;
import dev.teem.server.core.geometry.path.PathTarget;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The {@code patrol} goal: walks a loop of points, and always has something to do. The points are relative to the
 * creature's home. A creature with no home gets one, with no leash, at the place where it was put into the world. Homes
 * are saved, so a restart does not move the loop. A point in the ground is raised to the surface, and a walker's point in
 * the air is lowered to it, so one route suits uneven ground.
 *
 * <p>The creature starts at the first point, and skips a point that it cannot reach. After an interruption it heads for
 * the same point as before. After a restart or a reload it starts at the nearest point.
 */
final class PatrolGoal implements Goal {
    static final GoalParameter<List<Cell>> ROUTE =
            GoalParameter.route("route", "Cells relative to its home, or to where it was placed.");
    static final GoalParameter<Integer> PAUSE_TICKS =
            GoalParameter.time("pause", 0, "0", "How long it stands at each cell of the route.");

    static final GoalType TYPE = GoalType.of(
                    "patrol", "Walks a loop, and resumes it after an interruption.", ROUTE, PAUSE_TICKS)
            .asAlwaysActive();

    private static final int MAX_NODES = 10_000;

    /** Failed searches are the most expensive, so each consecutive failure doubles the wait, up to this limit. */
    private static final int MAX_RETRY_SECONDS = 16;

    private static final int NOT_STARTED = -1;

    private final List<Cell> route;
    private final int pauseTicks;

    /** The index in the route of the point that the creature heads for. */
    private int next = NOT_STARTED;

    private boolean walkStarted;
    private long pauseEndTick;
    private int failures;

    PatrolGoal(GoalDefinition definition) {
        route = definition.get(ROUTE);
        pauseTicks = definition.get(PAUSE_TICKS);
    }

    @Override
    public void onAdded(Agent agent) {
        // A higher goal may lead the creature away before it first patrols.
        originOf(agent);
    }

    @Override
    public boolean canRun(Agent agent) {
        return true;
    }

    @Override
    public void run(Agent agent) {
        if (agent.self.stats().speed() <= 0) {
            // Every walk would fail and skip a point. A change of speed wakes the creature.
            walkStarted = false;
            return;
        }
        var origin = originOf(agent);
        if (next == NOT_STARTED) {
            next = agent.feet().groundDistance(Position.floorOf(origin)) < 1 ? 0 : nearestPoint(agent, origin);
        }
        if (walkStarted && (agent.hasArrived() || agent.walkFailed())) {
            advance(agent);
        }
        if (agent.now() < pauseEndTick) {
            agent.wakeAt(pauseEndTick);
        } else if (!walkStarted || !agent.isWalking()) {
            walkStarted = true;
            agent.walk(new PathTarget(pointAt(origin, next), 0, PathPriority.LEISURELY, false, MAX_NODES));
        }
    }

    private void advance(Agent agent) {
        walkStarted = false;
        next = (next + 1) % route.size();
        if (agent.hasArrived()) {
            failures = 0;
            // On a route of one point every walk ends at once, so the creature must not start one on every tick.
            pauseEndTick = Math.max(agent.now() + pauseTicks, isAtNextPoint(agent) ? agent.tickAfter(1) : 0);
        } else {
            pauseEndTick = agent.tickAfter(Math.min(MAX_RETRY_SECONDS, 0.5 * (1 << failures)));
            failures = Math.min(failures + 1, 8);
        }
    }

    private boolean isAtNextPoint(Agent agent) {
        return agent.feet().groundDistance(pointAt(originOf(agent), next)) < 1;
    }

    private static Cell originOf(Agent agent) {
        var home = agent.self.home();
        if (home == null) {
            home = new Home(agent.feet().cell(), Home.NO_LEASH);
            agent.self.setHome(home);
            agent.context.entities().markDirty(agent.self);
        }
        return home.cell();
    }

    private int nearestPoint(Agent agent, Cell origin) {
        var feet = agent.feet();
        agent.countExamined(route.size());
        return IntStream.range(0, route.size())
                .boxed()
                .min(Comparator.comparingDouble(index -> pointAt(origin, index).distanceSquared(feet)))
                .orElseThrow();
    }

    private Position pointAt(Cell origin, int index) {
        var offset = route.get(index);
        return Position.floorOf(origin)
                .plus(Position.units(offset.x()), Position.units(offset.y()), Position.units(offset.z()));
    }

    @Override
    public void stop(Agent agent) {
        walkStarted = false;
    }

    @Override
    public String describe(Agent agent) {
        var home = agent.self.home();
        if (home == null || next == NOT_STARTED) {
            return "about to start";
        }
        return (walkStarted ? "heading for" : "pausing before") + " point " + (next + 1) + " of " + route.size()
                + ", at " + pointAt(home.cell(), next).cell();
    }
}
