package peer;

import net.minestom.server.ServerFlag;
import net.minestom.server.coordinate.Point;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.pathfinding.followers.NoPhysicsNodeFollower;
import net.minestom.server.utils.position.PositionUtils;

/** Walks a path facing one of eight directions, because each change of direction costs one more packet. */
final class FlatNodeFollower extends NoPhysicsNodeFollower {
    static final double BLOCKS_PER_TICK = 4.0 / ServerFlag.SERVER_TICKS_PER_SECOND;

    private final Entity entity;

    FlatNodeFollower(Entity entity) {
        super(entity);
        this.entity = entity;
    }

    @Override
    public void moveTowards(Point node, double speed, Point nextNode) {
        Pos feet = entity.getPosition();
        double share = Math.min(1, speed / feet.distance(node));
        float yaw = 45 * Math.round(PositionUtils.getLookYaw(nextNode.x() - node.x(), nextNode.z() - node.z()) / 45);
        entity.refreshPosition(new Pos(
                feet.x() + share * (node.x() - feet.x()), feet.y(), feet.z() + share * (node.z() - feet.z()), yaw, 0));
    }

    @Override
    public double movementSpeed() {
        return BLOCKS_PER_TICK;
    }
}
