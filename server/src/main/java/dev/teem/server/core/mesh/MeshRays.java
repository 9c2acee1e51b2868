package dev.teem.server.core.mesh;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.RayHit;
import dev.teem.server.core.geometry.Raycaster;
import dev.teem.server.core.geometry.WorkMeter;
import org.jspecify.annotations.Nullable;

/**
 * Casts rays against both sides of a level's triangles, including those outside its playable bounds. A ray through an
 * edge hits, so none slips between two triangles. A step is one node of the tree or one triangle.
 */
public final class MeshRays implements Raycaster {
    private final MeshLevel level;
    private final WorkMeter steps = new WorkMeter();
    private final TriangleQueries triangles;

    public MeshRays(MeshLevel level) {
        this.level = level;
        this.triangles = new TriangleQueries(level, steps);
    }

    /** A point on a surface is seen from both sides, so that nothing that a player might see counts as hidden. */
    @Override
    public boolean hasLineOfSight(Position from, Position to) {
        return !triangles.crossesAny(MeshLevel.OPAQUE, Vector.of(from), Vector.of(to));
    }

    @Override
    public boolean hasLineOfFire(Position from, Position to) {
        return firstSolidHit(from, to) == null;
    }

    @Override
    public @Nullable RayHit firstSolidHit(Position from, Position to) {
        var hit = triangles.firstCrossing(MeshLevel.SOLID, Vector.of(from), Vector.of(to));
        if (hit == null) {
            return null;
        }
        // The height is rounded towards the start, so that something put at a hit on the ground is not under it.
        double y = hit.at().y();
        int height = to.y() < from.y() ? Position.unitsAbove(y) : -Position.unitsAbove(-y);
        var at = new Position(
                Position.units(hit.at().x()), height, Position.units(hit.at().z()));
        return new RayHit(at, level.triangles().block(hit.triangle()));
    }

    @Override
    public long steps() {
        return steps.reads();
    }
}
