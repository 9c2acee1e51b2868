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

/** The {@code placements} section. */
final class Placements {
    private static final int EDGE = Cell.MAX_COORDINATE;
    private static final Box WORLD = new Box(new Cell(-EDGE, -EDGE, -EDGE), new Cell(EDGE, EDGE, EDGE));
    private static final Box STANDABLE =
            new Box(new Cell(-EDGE, 0, -EDGE), new Cell(EDGE, TerrainDefinition.MAX_Y + 1, EDGE));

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
        List<Box> boxes = spawner.shape() instanceof Region region
                ? List.of(Box.around(at, region.extent()))
                : ((Points) spawner.shape())
                        .offsets().stream()
                                .map(at::plus)
                                .map(cell -> new Box(cell, cell))
                                .toList();
        if (!boxes.stream().allMatch(box -> WORLD.contains(box.min()) && WORLD.contains(box.max()))) {
            fields.fault(AT, "from here, spawner '" + spawner.name() + "' reaches beyond " + EDGE + " blocks");
        } else if (boxes.stream().noneMatch(STANDABLE::intersects)) {
            fields.fault(
                    AT,
                    "from here, spawner '" + spawner.name() + "' misses the terrain, which runs from y 0 to "
                            + TerrainDefinition.MAX_Y);
        }
    }
}
