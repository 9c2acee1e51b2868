package dev.teem.server.core.navmesh;

import dev.teem.content.Block;
import dev.teem.content.Range;
import dev.teem.content.TerrainDefinition.Mesh;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.Collision;
import dev.teem.server.core.geometry.WorkMeter;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.mesh.FloorFinder;
import dev.teem.server.core.mesh.MeshCollision;
import dev.teem.server.core.mesh.MeshLevel;
import dev.teem.server.core.mesh.TriangleQueries;
import dev.teem.server.core.mesh.Vector;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the planners of one space share while its level stays the same. A new export of the level gets a new context.
 * For the tick thread only.
 */
final class MeshContext {
    /** Work that cannot be spread over ticks stops after this many reads. */
    static final int MAX_READS_AT_ONCE = 1 << 16;

    /** Each reload can add kinds of bodies, so their navmeshes are looked up afresh beyond this many. */
    private static final int MAX_KNOWN_BODIES = 1024;

    final Mesh level;
    final MeshCollision collision;
    final TriangleQueries triangles;
    final FloorFinder floors;
    final FloorSection section;
    final WorkMeter work;
    final Clock clock;
    final boolean hasLiquid;
    final SpawnReachability spawnReach = new SpawnReachability();

    private final MeshLevel currentLevel;
    private final NavMeshes navMeshes;
    private final Map<Body, NavMesh> navMeshByBody = new HashMap<>(2);

    MeshContext(MeshLevel currentLevel, MeshCollision collision, WorkMeter work, Clock clock, NavMeshes navMeshes) {
        this.currentLevel = currentLevel;
        this.collision = collision;
        this.work = work;
        this.clock = clock;
        this.navMeshes = navMeshes;
        level = currentLevel.settings();
        triangles = new TriangleQueries(currentLevel, work);
        floors = new FloorFinder(currentLevel, triangles);
        section = new FloorSection(level.triangles(), work);
        hasLiquid = level.triangles().palette().stream().anyMatch(Block::liquid);
    }

    /** Returns false once the space has another level. */
    boolean isCurrent() {
        return level.equals(currentLevel.settings());
    }

    NavMesh navMeshFor(Body body) {
        if (navMeshByBody.size() > MAX_KNOWN_BODIES) {
            navMeshByBody.clear();
        }
        return navMeshByBody.computeIfAbsent(body, unused -> navMeshes.of(level, NavProfile.of(body, level)));
    }

    /** Returns the first solid surface at or below a point, or null. */
    @Nullable
    Position solidUnder(Position point) {
        var surface = floors.firstBelow(Vector.of(point.plus(0, 1, 0)), Position.blocks(Collision.VOID_Y));
        return surface == null ? null : new Position(point.x(), surface.y(), point.z());
    }

    /** Returns what a flier's altitude counts from over a solid surface: that surface, or a liquid that covers it. */
    Position surfaceOver(Position solid) {
        var liquid = collision.liquidSurfaceAbove(solid);
        return liquid == null ? solid : liquid;
    }

    /** Returns whether a flier is within its altitude over the ground or the liquid under it. */
    boolean isAtAltitude(Range altitude, Position feet) {
        var solid = solidUnder(feet);
        if (solid == null) {
            return false;
        }
        double blocks = Position.blocks(feet.y() - surfaceOver(solid).y());
        return blocks >= altitude.min() && blocks <= altitude.max();
    }
}
