package dev.teem.server.core.voxel;

import dev.teem.server.core.base.Position;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/**
 * The open and closed sets of one A* search. Each discovered node has an index, under which its parent and its distance
 * from the start are stored.
 */
final class AStarNodes {
    static final int NONE = -1;

    /**
     * A queue entry packs three numbers of this many bits each: the estimated cost, the tie-breaker and the node's
     * index.
     */
    private static final int BITS = 21;

    private static final int MASK = (1 << BITS) - 1;

    private final NavGrid grid;
    private final Long2IntOpenHashMap indexes = new Long2IntOpenHashMap(64);
    private final LongArrayList nodes = new LongArrayList();
    private final IntArrayList parents = new IntArrayList();
    private final IntArrayList steps = new IntArrayList();
    private final BitSet visited = new BitSet();
    private final LongHeapPriorityQueue open = new LongHeapPriorityQueue();
    private long target;

    AStarNodes(NavGrid grid, Position target) {
        this.grid = grid;
        this.target = grid.nearest(target);
        indexes.defaultReturnValue(NONE);
    }

    /** Records a path to a node through a parent, unless an equally short path is known. */
    void offer(long node, int parent) {
        int stepsFromStart = parent == NONE ? 0 : steps.getInt(parent) + 1;
        int index = indexes.putIfAbsent(node, nodes.size());
        if (index == NONE) {
            index = nodes.size();
            nodes.add(node);
            parents.add(parent);
            steps.add(stepsFromStart);
        } else if (stepsFromStart < steps.getInt(index) && !visited.get(index)) {
            parents.set(index, parent);
            steps.set(index, stepsFromStart);
        } else {
            return;
        }
        enqueue(index);
    }

    private void enqueue(int index) {
        long dx = Math.abs(NavGrid.x(node(index)) - NavGrid.x(target));
        long dz = Math.abs(NavGrid.z(node(index)) - NavGrid.z(target));
        // A step along the ground can change the height for free, so height counts only for other ways of moving.
        long dy = grid.directions() == NavGrid.HORIZONTAL_DIRECTIONS
                ? 0
                : Math.abs(NavGrid.y(node(index)) - NavGrid.y(target));
        // Ties go to the node nearest the target in a straight line, so the search crosses open ground without fanning
        // out.
        long tieBreaker = Math.min(MASK, 16 * Math.max(dx, dz) + 7 * Math.min(dx, dz) + 7 * dy);
        open.enqueue((steps.getInt(index) + dx + dy + dz) << (2 * BITS) | tieBreaker << BITS | index);
    }

    /**
     * Changes the target and sorts the open set again. Nodes near the new target are reopened, because they were only
     * tested against the old target.
     */
    void retarget(Position point, double arriveWithin) {
        target = grid.nearest(point);
        open.clear();
        for (int index = 0; index < nodes.size(); index++) {
            if (grid.center(node(index)).groundDistance(point) <= arriveWithin + 2) {
                visited.clear(index);
            }
            if (!visited.get(index)) {
                enqueue(index);
            }
        }
    }

    /** Returns the index of the most promising unvisited node, or {@link #NONE}. */
    int peek() {
        while (!open.isEmpty() && visited.get((int) open.firstLong() & MASK)) {
            open.dequeueLong();
        }
        return open.isEmpty() ? NONE : (int) open.firstLong() & MASK;
    }

    /** Returns the index of the node whose center is nearest to a point, or {@link #NONE} if there is no node. */
    int nearestTo(Position point) {
        int nearest = NONE;
        double least = Double.POSITIVE_INFINITY;
        for (int index = 0; index < nodes.size(); index++) {
            double distance = grid.center(node(index)).distanceSquared(point);
            if (distance < least) {
                least = distance;
                nearest = index;
            }
        }
        return nearest;
    }

    int size() {
        return nodes.size();
    }

    void markVisited(int index) {
        visited.set(index);
    }

    long node(int index) {
        return nodes.getLong(index);
    }

    boolean has(long node) {
        return indexes.containsKey(node);
    }

    /** Returns the centers of the nodes on the path from a start node to this node. */
    List<Position> pathTo(int index) {
        var waypoints = new ArrayList<Position>();
        for (int at = index; at != NONE; at = parents.getInt(at)) {
            waypoints.add(grid.center(node(at)));
        }
        Collections.reverse(waypoints);
        return waypoints;
    }
}
