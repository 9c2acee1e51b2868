package dev.teem.server.core.navmesh;

import dev.teem.content.Box;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.SpawnLocator;
import dev.teem.server.core.geometry.TerrainLoader;
import dev.teem.server.core.geometry.WorkMeter;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.geometry.path.Leash;
import dev.teem.server.core.geometry.path.Pathfinder;
import dev.teem.server.core.geometry.path.RoutePlanner;
import dev.teem.server.core.mesh.FloorFinder;
import dev.teem.server.core.mesh.MeshCollision;
import dev.teem.server.core.mesh.MeshLevel;
import java.util.function.Supplier;

/**
 * Supplies the loader, the pathfinder and the spawn locator of one space whose terrain is a mesh. The triangles are
 * always in memory, so the loader has nothing to load. Paths and spawns request the navmesh tiles that they need from
 * the world's {@link NavMeshes} themselves, since only they know for which body. For the tick thread only.
 */
final class MeshNavigation implements TerrainLoader, Pathfinder {
    private final Supplier<MeshContext> newContext;
    private final Clock clock;
    private final SpawnLocator spawnLocator;
    private MeshContext context;
    private long revision;

    MeshNavigation(MeshLevel level, MeshCollision collision, WorkMeter work, Clock clock, NavMeshes navMeshes) {
        this.clock = clock;
        newContext = () -> new MeshContext(level, collision, work, clock, navMeshes);
        context = newContext.get();
        revision = clock.nextSequenceNumber();
        spawnLocator = new MeshSpawnLocator(() -> context);
    }

    SpawnLocator spawnLocator() {
        return spawnLocator;
    }

    /** Call this after the {@link MeshLevel} has taken another level. Searches that are under way become outdated. */
    void onLevelReplaced() {
        context = newContext.get();
        revision = clock.nextSequenceNumber();
    }

    @Override
    public boolean canStartAt(Body body, Position feet) {
        var rest = context.collision.restingPlace(body, feet);
        return Math.abs(Position.blocks(feet.y() - rest.y())) <= FloorFinder.TOLERANCE_BLOCKS;
    }

    @Override
    public RoutePlanner plannerFor(Body body, Leash leash) {
        return body.walks() ? new WalkPlanner(context, body, leash) : new FlyOrSwimPlanner(context, body, leash);
    }

    @Override
    public boolean requestLoad(Box area) {
        return true;
    }

    @Override
    public boolean requestLoadForPlayer(Box area) {
        return true;
    }

    @Override
    public int requestCost(Box area) {
        return 1;
    }

    @Override
    public boolean isResident(Box area) {
        return true;
    }

    @Override
    public boolean awaitsLoad(Box area) {
        return false;
    }

    @Override
    public long revision() {
        return revision;
    }
}
