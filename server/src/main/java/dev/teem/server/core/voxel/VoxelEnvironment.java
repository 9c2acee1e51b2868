package dev.teem.server.core.voxel;

import dev.teem.content.Block;
import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.geometry.CellEnvironment;
import dev.teem.server.core.terrain.Light;
import dev.teem.server.core.terrain.Terrain;

/** Reads the blocks, biomes and light levels of voxel terrain for the conditions of spawn rules. */
final class VoxelEnvironment implements CellEnvironment {
    private final Terrain terrain;
    private final Light light;

    VoxelEnvironment(Terrain terrain, Clock clock) {
        this.terrain = terrain;
        this.light = new Light(terrain, clock);
    }

    @Override
    public Block blockAt(Cell cell) {
        return terrain.blockAt(cell);
    }

    @Override
    public String biomeAt(Cell cell) {
        return terrain.biomeAt(cell);
    }

    @Override
    public boolean isUnderSky(Cell cell) {
        return terrain.isUnderSky(cell);
    }

    @Override
    public int lightAt(Cell cell) {
        return light.at(cell);
    }

    @Override
    public Box lightSourceRange(Cell cell, int level) {
        return Light.lightSourceRange(cell, level);
    }

    @Override
    public long lightReads() {
        return light.reads();
    }
}
