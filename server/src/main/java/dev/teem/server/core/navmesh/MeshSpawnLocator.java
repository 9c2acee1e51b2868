package dev.teem.server.core.navmesh;

import static java.util.Objects.requireNonNullElse;

import dev.teem.content.Block;
import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.content.MovementSettings;
import dev.teem.content.MovementSettings.Mode;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.geometry.SpawnLocator;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.geometry.path.MoveMode;
import java.util.List;
import java.util.function.Supplier;

/**
 * Finds the places on a mesh where a creature can spawn. They lie on the upright line through the middle of a cell:
 * on each floor for a walker, and whole blocks above the ground for a flier or a swimmer.
 */
final class MeshSpawnLocator implements SpawnLocator {
    /** A floor that lies this little under a whole y, in position units, belongs to the cell above. */
    private static final int ROUNDING = 2;

    private final Supplier<MeshContext> contexts;

    MeshSpawnLocator(Supplier<MeshContext> contexts) {
        this.contexts = contexts;
    }

    @Override
    public Cell pickSpawnCell(BodySize size, MovementSettings movement, Box stack, SeededRandom random) {
        var chosen = stack.min();
        int candidates = 0;
        for (var floor : floorsAt(stack.min().x(), stack.min().z())) {
            var heights = cellHeightsOver(floor, size, movement);
            int lowest = Math.max(stack.min().y(), heights[0]);
            int count = Math.min(stack.max().y(), heights[1]) - lowest + 1;
            if (count > 0) {
                candidates += count;
                int drawn = (int) random.nextLongBelow(candidates);
                chosen = drawn < count ? new Cell(floor.cellX(), lowest + drawn, floor.cellZ()) : chosen;
            }
        }
        return chosen;
    }

    /** Returns the y of the lowest and of the highest cell in which a creature could spawn over a floor. */
    private int[] cellHeightsOver(Position floor, BodySize size, MovementSettings movement) {
        int floorY = cellYOf(floor);
        return switch (movement.mode()) {
            case WALK, AMPHIBIOUS -> new int[] {floorY, floorY};
            case SWIM -> {
                int room = contexts.get().surfaceOver(floor).y() - floor.y() - size.height();
                yield new int[] {floorY, floorY + Math.floorDiv(room, Position.BLOCK)};
            }
            case FLY -> {
                int groundY = cellYOf(contexts.get().surfaceOver(floor));
                yield new int[] {
                    groundY + movement.altitude().min(),
                    groundY + movement.altitude().max()
                };
            }
        };
    }

    private static int cellYOf(Position floor) {
        return floor.plus(0, ROUNDING, 0).cellY();
    }

    @Override
    public Position feetIn(MovementSettings movement, Cell cell) {
        var context = contexts.get();
        var middle = Position.floorOf(cell);
        var solid = context.solidUnder(topOf(cell));
        if (movement.mode() == Mode.WALK || movement.mode() == Mode.AMPHIBIOUS) {
            // A listed point may name the cell just above or below its floor.
            return solid != null && cellYOf(solid) == cell.y() ? solid : context.collision.alignToFloor(middle);
        } else if (solid == null) {
            return middle;
        }
        var ground = movement.mode() == Mode.FLY ? context.surfaceOver(solid) : solid;
        return ground.plus(0, (cell.y() - cellYOf(ground)) * Position.BLOCK, 0);
    }

    /** Returns the highest point in the middle of a cell from which {@code solidUnder} finds no floor of a higher cell. */
    private static Position topOf(Cell cell) {
        return Position.floorOf(cell).plus(0, Position.BLOCK - ROUNDING - 2, 0);
    }

    @Override
    public Fit testSpawn(BodySize size, MovementSettings movement, Position feet) {
        var context = contexts.get();
        var collision = context.collision;
        var body = Body.of(size, movement);
        return switch (movement.mode()) {
            case WALK ->
                !collision.canStand(size, feet)
                        ? Fit.NO_GROUND
                        : collision.isInHazard(body, feet) ? Fit.FORBIDDEN_BLOCK : Fit.FITS;
            case AMPHIBIOUS -> testPlace(body, feet, Fit.NO_GROUND);
            case SWIM -> testPlace(body, feet, Fit.NO_LIQUID);
            case FLY ->
                context.isAtAltitude(movement.altitude(), feet) ? testPlace(body, feet, Fit.NO_AIR) : Fit.NO_AIR;
        };
    }

    private Fit testPlace(Body body, Position feet, Fit otherwise) {
        var collision = contexts.get().collision;
        if (collision.canOccupy(body, feet)) {
            return Fit.FITS;
        }
        boolean onlyAvoids = !body.avoid().isEmpty() && collision.canOccupy(new Body(body.size(), body.mode()), feet);
        return onlyAvoids ? Fit.FORBIDDEN_BLOCK : otherwise;
    }

    @Override
    public Fit testReach(BodySize size, MovementSettings movement, Position feet, Supplier<List<Position>> players) {
        var context = contexts.get();
        return switch (movement.mode()) {
            case WALK, AMPHIBIOUS ->
                context.spawnReach.test(context, Body.of(size, movement), floorUnder(feet), players);
            // A flier is judged by the ground under it, whatever that is covered with.
            case FLY ->
                context.spawnReach.test(context, new Body(size, MoveMode.AMPHIBIOUS), floorUnder(feet), players);
            // Players stand on the shore, which no swimmer's path leads to.
            case SWIM -> Fit.FITS;
        };
    }

    private Position floorUnder(Position feet) {
        return requireNonNullElse(contexts.get().solidUnder(feet), feet);
    }

    @Override
    public Block groundUnder(MovementSettings movement, Cell cell) {
        var context = contexts.get();
        var feet = movement.mode() == Mode.FLY ? topOf(cell) : feetIn(movement, cell);
        var solid = context.solidUnder(feet);
        if (solid == null) {
            return Block.AIR;
        }
        var liquid = movement.mode() == Mode.FLY ? context.floors.liquidAbove(solid) : null;
        return liquid != null ? liquid.block() : context.collision.groundUnder(solid);
    }

    @Override
    public List<Position> floorsAt(int cellX, int cellZ) {
        var middle = Position.floorOf(cellX, 0, cellZ);
        return contexts.get().collision.floorsAt(middle.x(), middle.z());
    }
}
