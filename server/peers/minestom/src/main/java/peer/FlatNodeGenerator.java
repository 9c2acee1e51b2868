package peer;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import net.minestom.server.collision.BoundingBox;
import net.minestom.server.coordinate.Point;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.pathfinding.PNode;
import net.minestom.server.entity.pathfinding.generators.NodeGenerator;
import net.minestom.server.instance.block.Block;

/**
 * Gives Minestom's path search the neighbors of a cell on flat ground, for one block lookup each. The default generator
 * also looks for jumps and falls, and runs a collision test for each neighbor.
 */
record FlatNodeGenerator(Field field) implements NodeGenerator {
    @Override
    public List<PNode> getWalkable(Block.Getter blocks, Set<PNode> visited, PNode from, Point goal, BoundingBox body) {
        int x = from.blockX();
        int z = from.blockZ();
        boolean[] openAlongX = {isOpen(blocks, x - 1, z), true, isOpen(blocks, x + 1, z)};
        boolean[] openAlongZ = {isOpen(blocks, x, z - 1), true, isOpen(blocks, x, z + 1)};
        var neighbors = new ArrayList<PNode>(8);
        for (int dx = -1; dx <= 1; dx++) {
            for (int dz = -1; dz <= 1; dz++) {
                if ((dx == 0 && dz == 0) || !openAlongX[dx + 1] || !openAlongZ[dz + 1]) {
                    continue;
                }
                var middle = new Vec(x + dx + 0.5, Field.GROUND, z + dz + 0.5);
                double cost = from.g() + Math.sqrt(dx * dx + dz * dz);
                var node = new PNode(middle, cost, heuristic(middle, goal), PNode.Type.WALK, from);
                if (!visited.contains(node) && (dx == 0 || dz == 0 || isOpen(blocks, x + dx, z + dz))) {
                    neighbors.add(node);
                }
            }
        }
        return neighbors;
    }

    /** An estimate above the true distance makes the search head for the goal, and visit far fewer cells. */
    @Override
    public double heuristic(Point node, Point goal) {
        return 1.2 * node.distance(goal);
    }

    private boolean isOpen(Block.Getter blocks, int x, int z) {
        return field.contains(x, z)
                && !blocks.getBlock(x, Field.GROUND, z, Block.Getter.Condition.TYPE).solid();
    }

    @Override
    public boolean hasGravitySnap() {
        return false;
    }

    @Override
    public OptionalDouble gravitySnap(Block.Getter blocks, double x, double y, double z, BoundingBox body, double fall) {
        return OptionalDouble.of(Field.GROUND);
    }
}
