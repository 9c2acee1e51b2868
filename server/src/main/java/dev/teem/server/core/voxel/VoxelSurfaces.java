package dev.teem.server.core.voxel;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.content.TerrainDefinition;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.geometry.Collision;
import dev.teem.server.core.geometry.Surfaces;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.terrain.Column;
import dev.teem.server.core.terrain.Terrain;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the floors of voxel terrain. A floor is a cell that is not solid and has a solid cell under it. Every body
 * spawns standing on a floor, however it moves.
 */
final class VoxelSurfaces implements Surfaces {
    private final Terrain terrain;
    private final Collision collision;

    VoxelSurfaces(Terrain terrain, Collision collision) {
        this.terrain = terrain;
        this.collision = collision;
    }

    @Override
    public Cell pickSpawnCell(Body body, Box stack, SeededRandom random) {
        int x = stack.min().x();
        int z = stack.min().z();
        int lowest = Math.max(0, stack.min().y());
        int chosen = stack.min().y();
        int floors = 0;
        int y = Math.min(stack.max().y(), TerrainDefinition.MAX_Y + 1);
        for (; y >= lowest && (y = terrain.floorAtOrBelow(x, y, z, lowest)) >= 0; y--) {
            if (random.nextLongBelow(++floors) == 0) {
                chosen = y;
            }
        }
        return new Cell(x, chosen, z);
    }

    @Override
    public Position feetIn(Cell cell) {
        return Position.floorOf(cell);
    }

    @Override
    public boolean canSpawn(Body body, Position feet) {
        return collision.canStand(body.size(), feet);
    }

    @Override
    public List<Position> floorsAt(int cellX, int cellZ) {
        var floors = new ArrayList<Position>(2);
        for (int y = Column.HEIGHT; (y = terrain.floorAtOrBelow(cellX, y, cellZ, 0)) >= 0; y--) {
            floors.add(Position.floorOf(cellX, y, cellZ));
        }
        return floors;
    }
}
