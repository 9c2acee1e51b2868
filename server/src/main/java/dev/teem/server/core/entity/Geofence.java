package dev.teem.server.core.entity;

/**
 * A convex area in which an entity is expected to stay. {@link EntityStore} reports an entity as soon as it gets a path
 * that leaves its geofence, so a system that depends on where the entity is need not poll it.
 */
public interface Geofence {
    /** An entity has left the world or is about to leave its geofence, which no longer applies to it. */
    record Exit(Entity entity, Geofence geofence) {}

    /** Returns whether a point, in position units, is inside. */
    boolean contains(int x, int y, int z);

    /** Returns whether a whole path is inside. Legs are straight and the area is convex, so their ends decide. */
    default boolean contains(Path path) {
        var from = path.from();
        int x = from.x();
        int y = from.y();
        int z = from.z();
        boolean inside = contains(x, y, z);
        for (int leg = 0; inside && leg < path.legCount(); leg++) {
            x += path.dx(leg);
            y += path.dy(leg);
            z += path.dz(leg);
            inside = contains(x, y, z);
        }
        return inside;
    }
}
