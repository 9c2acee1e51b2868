package dev.teem.server.core.terrain;

import dev.teem.content.Block;
import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.content.TerrainDefinition;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.DirtyTracker;
import dev.teem.server.core.base.Event;
import java.util.ArrayList;
import java.util.List;

/**
 * One space's terrain without the rest of the world. Its column loads are answered only when the test asks for that.
 */
public final class TerrainFixture {
    public static final Block STONE = new Block("stone", true, true, false, false, 0, 0);
    public static final Block GRASS = new Block("grass", true, true, false, false, 0, 0);
    public static final Block GLASS = new Block("glass", true, false, false, false, 0, 0);
    public static final Block WATER = new Block("water", false, false, true, false, 0, 0);
    public static final Block LADDER = new Block("ladder", false, false, false, true, 0, 0);
    public static final Block TORCH = new Block("torch", false, false, false, false, 14, 0);
    public static final Block EMBER = new Block("ember", true, true, false, false, 9, 0);

    public final Clock clock = new Clock(20, 2000, 0);
    public final DirtyTracker dirtyTracker = new DirtyTracker();
    public final List<ColumnLoad> loads = new ArrayList<>();
    public final List<Event> events = new ArrayList<>();
    private final ColumnScheduler scheduler = new ColumnScheduler(load -> loads.add((ColumnLoad) load), Long.MAX_VALUE);
    public final Terrain terrain;
    private final TerrainDefinition definition;

    public TerrainFixture(TerrainDefinition.Base base, TerrainDefinition.Fill... fills) {
        definition = new TerrainDefinition(base, List.of(fills), List.of(), List.of());
        terrain = anotherTerrain();
    }

    /** Creates a second terrain with the same name, definition and clock. */
    Terrain anotherTerrain() {
        return new Terrain("plot", definition, 7, clock, dirtyTracker, scheduler, events::add);
    }

    /** Creates flat terrain that is solid below y 64. */
    public static TerrainFixture flat(TerrainDefinition.Fill... fills) {
        return new TerrainFixture(new TerrainDefinition.Flat(64, GRASS, "plain"), fills);
    }

    public static Box box(int x1, int y1, int z1, int x2, int y2, int z2) {
        return Box.between(new Cell(x1, y1, z1), new Cell(x2, y2, z2));
    }

    public void answerLoads() {
        while (!loads.isEmpty()) {
            answerStartedLoads();
            scheduler.startWaitingLoads();
        }
    }

    private void answerStartedLoads() {
        for (var load : loads) {
            var generator = load.generator();
            var column = generator.isHosted() ? null : generator.generate(load.columnX(), load.columnZ());
            terrain.onColumnLoaded(load.columnX(), load.columnZ(), load.loadId(), column, 0);
        }
        loads.clear();
    }

    public TerrainFixture load(Box cells) {
        terrain.requestLoad(cells);
        answerLoads();
        return this;
    }

    public TerrainFixture fill(Box cells, Block block) {
        load(cells).terrain.fill(cells, block);
        return this;
    }

    public TerrainFixture set(int x, int y, int z, Block block) {
        return fill(box(x, y, z, x, y, z), block);
    }

    void idle(int ticks, boolean watched) {
        for (int tick = 0; tick < ticks; tick++) {
            clock.advance();
            terrain.evictIdle(region -> watched);
        }
    }
}
