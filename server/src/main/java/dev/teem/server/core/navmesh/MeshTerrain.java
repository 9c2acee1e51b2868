package dev.teem.server.core.navmesh;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.content.TerrainDefinition;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.geometry.TerrainQueries;
import dev.teem.server.core.geometry.WorkMeter;
import dev.teem.server.core.mesh.MeshCollision;
import dev.teem.server.core.mesh.MeshEnvironment;
import dev.teem.server.core.mesh.MeshLevel;
import dev.teem.server.core.mesh.MeshRays;
import dev.teem.server.core.terrain.ChunkEdit;
import dev.teem.server.core.terrain.Column;
import dev.teem.server.core.terrain.ColumnArrival;
import dev.teem.server.core.terrain.SpaceTerrain;
import dev.teem.server.core.terrain.Terrain;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The terrain of a space that is made of triangles. It is always in memory and never edited. Its navmesh tiles belong to
 * the world's {@link NavMeshes}, so it has nothing of its own to load or evict.
 */
public final class MeshTerrain implements SpaceTerrain {
    private final MeshLevel level;
    private final MeshNavigation navigation;
    private final TerrainQueries queries;

    public MeshTerrain(TerrainDefinition definition, Clock clock, NavMeshes navMeshes) {
        var work = new WorkMeter();
        level = new MeshLevel(definition);
        var collision = new MeshCollision(level, work);
        navigation = new MeshNavigation(level, collision, work, clock, navMeshes);
        queries = new TerrainQueries(
                navigation,
                new MeshRays(level),
                collision,
                navigation,
                navigation.spawnLocator(),
                new MeshEnvironment(level, clock),
                work);
    }

    @Override
    public TerrainQueries queries() {
        return queries;
    }

    @Override
    public @Nullable Terrain voxels() {
        return null;
    }

    @Override
    public boolean redefine(TerrainDefinition definition) {
        var old = level.settings();
        level.replace(definition);
        var current = level.settings();
        if (!old.equals(current)) {
            navigation.onLevelReplaced();
        }
        return !old.equals(current) && !NavMeshes.levelKey(old).equals(NavMeshes.levelKey(current));
    }

    @Override
    public boolean requestLoadForRays(Box area) {
        return true;
    }

    @Override
    public void evictIdle(LongPredicate groundIsWatched) {}

    @Override
    public boolean isIdle() {
        return true;
    }

    @Override
    public void close() {}

    @Override
    public @Nullable Column column(int columnX, int columnZ) {
        return null;
    }

    @Override
    public int columnCount() {
        return 0;
    }

    @Override
    public List<Cell> columnsAwaitingHost() {
        return List.of();
    }

    @Override
    public List<Box> takeEditedBoxes() {
        return List.of();
    }

    @Override
    public List<ChunkEdit> takeChunkEdits() {
        return List.of();
    }

    @Override
    public List<ColumnArrival> takeArrivals() {
        return List.of();
    }
}
