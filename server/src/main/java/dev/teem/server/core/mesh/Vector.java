package dev.teem.server.core.mesh;

import static dev.teem.server.core.base.Position.blocks;

import dev.teem.content.mesh.TriangleMesh;
import dev.teem.server.core.base.Position;

/** A point or a direction, in blocks. */
public record Vector(double x, double y, double z) {
    public static Vector of(Position point) {
        return new Vector(blocks(point.x()), blocks(point.y()), blocks(point.z()));
    }

    static Vector ofCorner(TriangleMesh mesh, int triangle, int corner) {
        int vertex = mesh.vertex(triangle, corner);
        return new Vector(mesh.x(vertex), mesh.y(vertex), mesh.z(vertex));
    }

    /** Returns a vector that points out of a triangle's front. Its length is twice the triangle's area. */
    static Vector normalOf(TriangleMesh mesh, int triangle) {
        return new Vector(mesh.cross(triangle, 0), mesh.cross(triangle, 1), mesh.cross(triangle, 2));
    }

    public Vector plus(double dx, double dy, double dz) {
        return new Vector(x + dx, y + dy, z + dz);
    }

    Vector plusScaled(Vector direction, double scale) {
        return plus(direction.x * scale, direction.y * scale, direction.z * scale);
    }

    Vector minus(double dx, double dy, double dz) {
        return new Vector(x - dx, y - dy, z - dz);
    }

    Vector minus(Vector other) {
        return minus(other.x, other.y, other.z);
    }

    double dot(double otherX, double otherY, double otherZ) {
        return x * otherX + y * otherY + z * otherZ;
    }

    double dot(Vector other) {
        return dot(other.x, other.y, other.z);
    }

    Vector cross(Vector other) {
        return new Vector(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
    }

    double length() {
        return Math.sqrt(dot(this));
    }

    /** Returns the point of a triangle that is nearest to this one. */
    Vector nearestOn(TriangleMesh mesh, int triangle) {
        var normal = normalOf(mesh, triangle);
        var first = ofCorner(mesh, triangle, 0);
        var nearest = first;
        boolean overFace = true;
        for (int corner = 0; corner < 3; corner++) {
            var start = ofCorner(mesh, triangle, corner);
            var edge = ofCorner(mesh, triangle, (corner + 1) % 3).minus(start);
            var offset = minus(start);
            overFace &= edge.cross(offset).dot(normal) >= 0;
            var onEdge = start.plusScaled(edge, Math.max(0, Math.min(1, offset.dot(edge) / edge.dot(edge))));
            nearest = minus(onEdge).length() < minus(nearest).length() ? onEdge : nearest;
        }
        return overFace ? plusScaled(normal, -minus(first).dot(normal) / normal.dot(normal)) : nearest;
    }
}
