package dev.teem.server.core.navmesh;

import static java.util.Objects.requireNonNullElse;

import dev.teem.content.Cell;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.path.PathTarget;
import dev.teem.server.core.geometry.path.Route;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One flier's or swimmer's A* search on a grid in three dimensions. A move leads along an axis into the next cell of
 * the grid. Where it is blocked, the body first shifts sideways within its cell, so that it finds doors and windows
 * that are not aligned with the grid.
 */
final class FlyOrSwimSearch extends MeshSearch {
    /** The distance that is left counts this many times, which keeps the search from filling the open air. */
    private static final double GREED = 2;

    /** The end of the route is looked for from nodes within this many cells of the arrival radius. */
    private static final double END_CELLS = 2;

    /** When the target is beyond the leash, the search ends after this many nodes that bring it no nearer. */
    private static final int MAX_NODES_WITHOUT_PROGRESS = 256;

    /** How many corners ahead a shortcut is looked for. */
    private static final int MAX_SKIPPED_CORNERS = 24;

    /**
     * A way to a position.
     *
     * @param via the point beside the parent's position to which the body shifts first
     * @param cost the length of the way, in blocks
     */
    private record Node(@Nullable Node parent, Position via, Position at, double cost, int order) {}

    private final FlyOrSwimPlanner planner;

    /** The side of a cell of the grid, in position units. */
    private final int spacing;

    /** A box that holds the body wherever it is after one move. */
    private final BodySize surroundings;

    private final Map<Cell, Node> known = new LinkedHashMap<>();
    private PriorityQueue<Node> open = new PriorityQueue<>(Comparator.comparingInt(Node::order));
    private @Nullable Node nearest;
    private int visitsWithoutProgress;

    // Once the way is known, these hold the route so far and the corners that are left.
    private @Nullable Route smoothed;
    private List<Position> corners = List.of();

    FlyOrSwimSearch(FlyOrSwimPlanner planner, Supplier<Position> walkerPosition, PathTarget pathTarget) {
        super(planner.context, walkerPosition, pathTarget);
        this.planner = planner;
        var size = planner.body.size();
        spacing = Math.max(Position.BLOCK, size.halfWidth());
        surroundings = new BodySize(size.halfWidth() + spacing, size.height() + 2 * spacing);
    }

    @Override
    void advance() {
        if (isRetargeted && pathTarget.arriveWithin() == 0) {
            // Only a chaser can use a way that leads to where its target was.
            smoothed = null;
        }
        if (isRetargeted && smoothed == null && nearest != null) {
            turnToTarget();
        }
        if (smoothed != null) {
            smooth(smoothed);
        } else if (nearest == null) {
            begin();
        } else if (open.isEmpty() || known.size() > pathTarget.maxNodes() || isHopeless()) {
            giveUp(nearest);
        } else {
            visit(open.remove(), nearest);
        }
    }

    private void begin() {
        var start = planner.clearPointNear(walkerPosition.get());
        boolean hasNoEnd = pathTarget.arriveWithin() == 0 && !isPlaceToEnd(planner.clearPointNear(pathTarget.to()));
        if (start == null || (hasNoEnd && !pathTarget.acceptsNearest())) {
            state = State.IMPOSSIBLE;
            return;
        }
        var first = new Node(null, start, start, 0, 0);
        known.put(cellOf(start), first);
        open.add(first);
        turnToTarget();
    }

    private boolean isPlaceToEnd(@Nullable Position end) {
        return end != null && context.collision.canOccupy(planner.body, end);
    }

    /** Sorts the nodes for the current target. Those that are near it are visited again, to look for an end. */
    private void turnToTarget() {
        isRetargeted = false;
        visitsWithoutProgress = 0;
        context.work.countReads((long) READS_PER_NODE * known.size());
        var target = pathTarget.to();
        var sorted = new PriorityQueue<>(
                Comparator.<Node>comparingDouble(node -> node.cost + GREED * node.at.distance(target))
                        .thenComparingInt(Node::order));
        open.stream().filter(node -> !isNearTarget(node)).forEach(sorted::add);
        known.values().stream().filter(this::isNearTarget).forEach(sorted::add);
        open = sorted;
        nearest = Collections.min(known.values(), Comparator.comparingDouble(node -> node.at.distanceSquared(target)));
    }

    private boolean isNearTarget(Node node) {
        return node.at.isWithin(pathTarget.arriveWithin() + END_CELLS * Position.blocks(spacing), pathTarget.to());
    }

    private boolean isHopeless() {
        return visitsWithoutProgress > MAX_NODES_WITHOUT_PROGRESS
                && !planner.leash.comesWithin(pathTarget.arriveWithin(), pathTarget.to());
    }

    private void visit(Node node, Node nearestSoFar) {
        var end = isNearTarget(node) ? planner.endOf(node.at, pathTarget) : null;
        if (end != null && planner.canMoveStraight(node.at, end)) {
            endsShort = false;
            endAt(node, end);
            return;
        }
        boolean isNearer = node.at.distanceSquared(pathTarget.to()) < nearestSoFar.at.distanceSquared(pathTarget.to());
        nearest = isNearer ? node : nearestSoFar;
        visitsWithoutProgress = isNearer ? 0 : visitsWithoutProgress + 1;
        var below = node.at.plus(0, -spacing, 0);
        boolean isInOpen = context.collision.isClear(surroundings, below, below);
        for (int axis = 0; axis < 3; axis++) {
            tryMove(node, axis, spacing, isInOpen);
            tryMove(node, axis, -spacing, isInOpen);
        }
    }

    private void tryMove(Node node, int axis, int distance, boolean isInOpen) {
        context.work.countReads(READS_PER_NODE);
        var ahead = moved(node.at, axis, distance);
        if (known.containsKey(cellOf(ahead)) || !planner.isAllowed(ahead)) {
            return;
        } else if (isInOpen ? planner.isSafe(node.at, ahead) : planner.canMoveStraight(node.at, ahead)) {
            add(node, node.at, ahead);
            return;
        }
        for (int sideways = 0; sideways < 3; sideways++) {
            for (int third = 0; third < 3 && sideways != axis; third++) {
                int offset = (2 * third + 1) * spacing / 6 - Math.floorMod(coordinate(node.at, sideways), spacing);
                var via = moved(node.at, sideways, offset);
                if (offset != 0
                        && planner.canMoveStraight(via, moved(via, axis, distance))
                        && planner.canMoveStraight(node.at, via)) {
                    add(node, via, moved(via, axis, distance));
                    return;
                }
            }
        }
    }

    private void add(Node parent, Position via, Position at) {
        var node = new Node(parent, via, at, parent.cost + parent.at.distance(via) + via.distance(at), known.size());
        known.put(cellOf(at), node);
        open.add(node);
    }

    private Cell cellOf(Position point) {
        return new Cell(
                Math.floorDiv(point.x(), spacing),
                Math.floorDiv(point.y(), spacing),
                Math.floorDiv(point.z(), spacing));
    }

    private static int coordinate(Position point, int axis) {
        return axis == 0 ? point.x() : axis == 1 ? point.y() : point.z();
    }

    private static Position moved(Position point, int axis, int distance) {
        return point.plus(axis == 0 ? distance : 0, axis == 1 ? distance : 0, axis == 2 ? distance : 0);
    }

    private void giveUp(Node nearestNode) {
        if (isWorthEndingAt(nearestNode.at, pathTarget.to())) {
            endsShort = !nearestNode.at.isWithin(pathTarget.arriveWithin(), pathTarget.to());
            endAt(nearestNode, nearestNode.at);
        } else {
            state = State.IMPOSSIBLE;
        }
    }

    private void endAt(Node last, Position end) {
        corners = new ArrayList<>(List.of(end));
        for (Node node = last; node != null; node = node.parent) {
            corners.add(node.at);
            if (node.parent != null && !node.via.equals(node.parent.at)) {
                corners.add(node.via);
            }
        }
        Collections.reverse(corners);
        var here = walkerPosition.get();
        smoothed = new Route(here).to(requireNonNullElse(planner.clearPointNear(here), here));
        smooth(smoothed);
    }

    /** Extends the route to the farthest corner in a straight line, again and again while this step has work left. */
    private void smooth(Route route) {
        long lastRead = context.work.reads() + MeshContext.MAX_READS_AT_ONCE;
        while (state == State.RUNNING && context.work.reads() <= lastRead) {
            int next = Math.min(corners.size() - 1, MAX_SKIPPED_CORNERS);
            while (next >= 0 && !planner.canMoveStraight(route.end(), corners.get(next))) {
                next--;
            }
            if (next < 0 || !route.points().get(0).equals(walkerPosition.get())) {
                state = State.OUTDATED;
                return;
            }
            route.to(corners.get(next));
            corners = corners.subList(next + 1, corners.size());
            if (corners.isEmpty()) {
                finish(route);
            }
        }
    }

    @Override
    public void reset() {
        known.clear();
        open.clear();
        nearest = null;
        smoothed = null;
    }

    /** The triangles are always in memory. */
    @Override
    public void keepTerrainLoaded() {}

    @Override
    public long waitingSinceTick() {
        return Clock.LONG_AGO;
    }

    @Override
    public boolean tryResume() {
        return true;
    }
}
