package dev.teem.content.section;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.content.Placement;
import dev.teem.content.SpawnerDefinition;
import dev.teem.content.SpawnerDefinition.AroundPlayers;
import dev.teem.content.SpawnerDefinition.Points;
import dev.teem.content.SpawnerDefinition.Region;
import dev.teem.content.TerrainDefinition;
import dev.teem.content.format.Fields;
import dev.teem.content.format.Form;
import dev.teem.content.format.Key;
import dev.teem.content.format.Types;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Reads the {@code placements} section of the content YAML, which puts spawner definitions at places in spaces. */
final class Placements {
    private static final int EDGE = Cell.MAX_COORDINATE;
    private static final Box WORLD = new Box(new Cell(-EDGE, -EDGE, -EDGE), new Cell(EDGE, EDGE, EDGE));

    /**
     * The cells that a spawner's shape covers, relative to its placement. It is computed once, however often the
     * spawner is placed.
     */
    private record Coverage(Box bounds, NavigableSet<Integer> heights) {
        static Coverage of(SpawnerDefinition.Shape shape) {
            if (shape instanceof Region region) {
                return new Coverage(Box.around(Cell.ORIGIN, region.extent()), new TreeSet<>());
            }
            List<Cell> offsets = ((Points) shape).offsets();
            return new Coverage(
                    offsets.stream()
                            .map(cell -> new Box(cell, cell))
                            .reduce(Box::union)
                            .orElseThrow(),
                    offsets.stream().map(Cell::y).collect(Collectors.toCollection(TreeSet::new)));
        }

        /**
         * Returns whether any covered cell has a y from {@code low} to {@code high}. A region shape lists no heights,
         * since it has no gaps.
         */
        boolean reaches(int low, int high) {
            return heights.isEmpty()
                    ? bounds.min().y() <= high && bounds.max().y() >= low
                    : !heights.subSet(low, true, high, true).isEmpty();
        }
    }

    private static final Key<SpawnerDefinition> SPAWNER =
            Key.required("spawner", Types.reference("spawner", SpawnerDefinition.class), "The spawner definition.");
    private static final Key<String> SPACE =
            Key.required("space", Spaces.NAME, "In a template, every space made from it has this placement.");
    private static final Key<Cell> AT =
            Key.optional("at", Types.CELL, "The center of its shape; not needed for around_players.");

    static final Section<Placement> SECTION = new Section<>(
            "placements",
            "placement",
            Placement.class,
            new Form<>(Placements::placement, SPAWNER, SPACE, AT),
            "Spawners at places. Saved timers follow the name.");

    private Placements() {}

    private static Placement placement(Fields fields) {
        fields.check(Placements::checkPlace);
        return new Placement(fields.name(), fields.get(SPAWNER), fields.get(SPACE), fields.get(AT, Cell.ORIGIN));
    }

    private static void checkPlace(Fields fields) {
        SpawnerDefinition spawner = fields.get(SPAWNER);
        if (spawner.shape() instanceof AroundPlayers) {
            return;
        }
        Cell at = fields.find(AT);
        if (at == null) {
            fields.fault(
                    "'" + fields.name() + "' needs 'at', since spawner '" + spawner.name() + "' is not around_players");
            return;
        }
        Coverage coverage =
                fields.scope().computeOnce(Coverage.class, spawner.name(), () -> Coverage.of(spawner.shape()));
        if (!WORLD.contains(at.plus(coverage.bounds().min()))
                || !WORLD.contains(at.plus(coverage.bounds().max()))) {
            fields.fault(AT, "from here, spawner '" + spawner.name() + "' reaches beyond " + EDGE + " blocks");
        } else if (!coverage.reaches(-at.y(), TerrainDefinition.MAX_Y + 1 - at.y())) {
            fields.fault(
                    AT,
                    "from here, spawner '" + spawner.name() + "' misses the terrain, which runs from y 0 to "
                            + TerrainDefinition.MAX_Y);
        }
    }
}
