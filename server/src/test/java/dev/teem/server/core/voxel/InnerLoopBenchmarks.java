package dev.teem.server.core.voxel;

import dev.teem.content.TerrainDefinition;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.geometry.WorkMeter;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.geometry.path.Leash;
import dev.teem.server.core.geometry.path.MoveMode;
import dev.teem.server.core.geometry.path.PathPriority;
import dev.teem.server.core.geometry.path.PathSearch;
import dev.teem.server.core.geometry.path.PathTarget;
import dev.teem.server.core.navigation.NavigationFixture;
import dev.teem.server.core.terrain.BlockFlag;
import dev.teem.server.core.terrain.Column;
import dev.teem.server.core.terrain.Generator;
import dev.teem.server.core.terrain.Rays;
import dev.teem.server.core.terrain.TerrainFixture;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * JMH benchmarks of the operations that the tick's budgets count, such as a ray or a path node, on hilly terrain. Run
 * them with {@code mvn -q -Dquick -Pjmh -DskipTests test}.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(value = 1, jvmArgs = "-XX:+UseSerialGC")
public class InnerLoopBenchmarks {
    private static final TerrainDefinition.Hills HILLS =
            new TerrainDefinition.Hills(64, 20, 96, TerrainFixture.GRASS, TerrainFixture.STONE, null, "hills");
    private static final int SIDE = 256;
    private static final int PLACES = 1024;
    private static final int NODES = 2000;

    private final NavigationFixture fixture = new NavigationFixture(
            new TerrainFixture(HILLS).load(TerrainFixture.box(-96, 0, -96, SIDE + 96, 0, SIDE + 96)));
    private final Generator generator = new Generator(new TerrainDefinition(HILLS, List.of(), List.of(), List.of()), 7);
    private final VoxelCollision collision = new VoxelCollision(fixture.terrainFixture.terrain, new WorkMeter());
    private final Rays rays = new Rays(fixture.terrainFixture.terrain);
    private final StraightWalk straight = new StraightWalk(
            fixture.terrainFixture.terrain,
            collision,
            collision.rulesFor(new Body(BodySize.PLAYER, MoveMode.WALK)),
            StepRules.MAX_DROP_BLOCKS);
    private final Position[] places = new Position[PLACES];
    private final Entity walker;
    private int turn;

    public InnerLoopBenchmarks() {
        var random = new SeededRandom(1, "places", 0, 0);
        for (int place = 0; place < PLACES; place++) {
            places[place] = collision.fallDestination(
                    BodySize.PLAYER,
                    Position.floorOf(random.nextIntBetween(0, SIDE), 200, random.nextIntBetween(0, SIDE)));
        }
        walker = fixture.creature(0.6, 1.8, places[0]);
        fixture.entities.move(
                walker,
                Path.builder(places[0], 0).to(places[1], 50).to(places[2], 50).build(0));
    }

    private Position nextPlace() {
        return places[turn++ & (PLACES - 1)];
    }

    @Benchmark
    public Position positionOnAPath() {
        return walker.positionAt(turn++ & 63);
    }

    @Benchmark
    public boolean rayOf48Blocks() {
        var eye = nextPlace().plus(0, Position.units(1.6), 0);
        return rays.isClear(eye, eye.plus(Position.units(40), 0, Position.units(26.5)), BlockFlag.OPAQUE);
    }

    @Benchmark
    public boolean probeOfACell() {
        return collision.canStand(BodySize.PLAYER, nextPlace());
    }

    @Benchmark
    public Object straightWalkOf10Blocks() {
        var from = nextPlace();
        return straight.toward(from, from.plus(Position.units(8), 0, Position.units(6)));
    }

    /** Searches toward an unreachable target in the sky, so that the search never ends early. */
    @Benchmark
    @OperationsPerInvocation(NODES)
    public Object nodeOfASearch() {
        var pathTarget =
                new PathTarget(places[0].plus(0, Position.units(60), 0), 1, PathPriority.URGENT, false, 2 * NODES);
        var directPlanner = new DirectPathPlanner(
                fixture.terrainFixture.terrain,
                collision,
                fixture.terrainFixture.clock,
                new Body(walker.size(), MoveMode.WALK),
                Leash.NONE);
        var budget = new Budget(NODES);
        budget.refill(NODES);
        while (budget.hasLeft()) {
            var search = directPlanner.newSearch(() -> fixture.positionOf(walker), pathTarget);
            while (budget.hasLeft() && search.state() == PathSearch.State.RUNNING) {
                budget.spend(search.step());
            }
        }
        return budget;
    }

    @Benchmark
    public Column generatedColumn() {
        return generator.generate(turn++, 0);
    }
}
