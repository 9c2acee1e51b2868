package dev.teem.server.core;

import static dev.teem.server.core.SpawnerWorldBuilder.joinAndSubscribe;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Cell;
import dev.teem.server.core.command.host.RemoveCommand;
import dev.teem.server.core.population.search.Rejection;
import dev.teem.server.core.population.search.RejectionDetail;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Spawners and directors place each creature where it moves. The scene checks the caps and the players' views. */
class HabitatSpawningTest {
    /** A lake 4 deep, on a bed of stone, behind a player who stands at the start. Its surface is level with the grass. */
    private static final String LAKE = "{block: stone, from: [-20, 59, -50], to: [-1, 59, -30]}, "
            + "{block: pond, from: [-20, 60, -50], to: [-1, 63, -30]}";

    private static final String REGION = "shape: {region: {extent: [10, 16, 8]}}";

    private String fills = LAKE;
    private String population = "{}";
    private String budgets = "{}";
    private String ruleKeys = "";

    private Scene start(String sources) {
        var scene = Scene.of(Scene.BLOCKS + """
                world: {seed: 3, start: {space: meadow, at: [0, 64, 0]}, budgets: %s}
                spaces:
                  meadow: {terrain: {flat: {height: 64, ground: grass}, fills: [%s]}, population: %s}
                categories: {animal: {cap: 100, per_player: 100, despawn: {chance: 0}}}
                archetypes:
                  sheep: {category: animal, behavior: still}
                  goat: {category: animal, behavior: still, avoid: [stone, torch]}
                  trout: {category: animal, behavior: still, moves: swim, size: {width: 0.5, height: 0.5}}
                  whale: {category: animal, behavior: still, moves: swim, size: {width: 3, height: 3}}
                  crow: {category: animal, behavior: still, moves: fly, altitude: {min: 4, max: 7}}
                  frog: {category: animal, behavior: still, moves: amphibious, size: {height: 1.5}}
                rules:
                """.formatted(budgets, fills, population) + rules() + sources);
        joinAndSubscribe(scene, "ada");
        return scene;
    }

    private String rules() {
        var text = new StringBuilder();
        for (String name : List.of("sheep", "goat", "trout", "whale", "crow", "frog")) {
            text.append("  %s: {archetype: %s, %s}\n".formatted(name, name, ruleKeys));
        }
        return text.toString();
    }

    /** Starts a world whose one spawner is placed on the lake's eastern shore. */
    private Scene withSpawner(String settings) {
        String at = settings.contains("around_players") ? "" : ", at: [0, 64, -40]";
        return start("spawners: {it: {" + settings + "}}\nplacements: {it: {spawner: it, space: meadow" + at + "}}");
    }

    private static List<Cell> cellsOf(Scene scene, String archetype) {
        return scene.living(archetype).stream()
                .map(creature -> scene.feetOf(creature).cell())
                .toList();
    }

    private static boolean isInLake(Cell cell) {
        return cell.x() >= -20 && cell.x() < 0 && cell.z() >= -50 && cell.z() <= -30 && cell.y() >= 60 && cell.y() < 64;
    }

    private static void assertEachKindIsWhereItMoves(Scene scene) {
        assertThat(cellsOf(scene, "trout")).isNotEmpty().allMatch(HabitatSpawningTest::isInLake);
        assertThat(cellsOf(scene, "crow")).isNotEmpty().allMatch(cell -> cell.y() >= 68 && cell.y() <= 71);
        assertThat(cellsOf(scene, "sheep")).isNotEmpty().allMatch(cell -> cell.y() == 64);
    }

    @ParameterizedTest
    @ValueSource(strings = {REGION, "shape: {around_players: {}}, distance: {min: 24, max: 48}"})
    void oneSpawnerFillsTheLakeTheSkyAndTheShoreWithHerds(String shape) {
        ruleKeys = "herd: 3";
        var scene = withSpawner(shape + ", rules: [trout, crow, sheep], max_alive: 48, cadence: 2");

        scene.runSeconds(4);

        assertThat(scene.spawner("it").alive()).isEqualTo(48);
        assertEachKindIsWhereItMoves(scene);
    }

    @Test
    void aDirectorSendsEachKindWhereItMoves() {
        var scene = start(
                "directors: {dread: {space: meadow, rules: [trout, crow, sheep], wave: 40, max_alive: 40, distance: {min: 24, max: 48}}}");

        assertEachKindIsWhereItMoves(scene.runSeconds(8));
    }

    @Test
    void eachListedPointGetsTheKindThatCanLiveThere() {
        var scene = withSpawner("shape: {points: [[-5, -2, 0], [-5, 5, 0], [5, 0, 0], [5, 20, 0]]}, "
                + "rules: [trout, crow, sheep], max_alive: 9, cadence: 1");

        scene.runSeconds(3);

        assertThat(cellsOf(scene, "trout")).containsExactly(new Cell(-5, 62, -40));
        assertThat(cellsOf(scene, "crow")).containsExactly(new Cell(-5, 69, -40));
        assertThat(cellsOf(scene, "sheep")).containsExactly(new Cell(5, 64, -40));
    }

    @Test
    void birdsUseTheirWholeAltitudeAndFishTheWholeDepth() {
        var scene = withSpawner(REGION + ", rules: [trout, crow], max_alive: 80, cadence: 1");

        scene.runSeconds(3);

        assertThat(cellsOf(scene, "crow")).extracting(Cell::y).containsOnly(68, 69, 70, 71);
        assertThat(cellsOf(scene, "trout")).extracting(Cell::y).containsOnly(60, 61, 62, 63);
    }

    @Test
    void aLargeSwimmerIsWhollyInTheWater() {
        var scene = withSpawner(REGION + ", rules: [whale], max_alive: 20, cadence: 1");

        assertThat(cellsOf(scene.runSeconds(2), "whale"))
                .hasSize(20)
                .allMatch(cell -> cell.x() <= -2 && cell.y() <= 61);
    }

    @Test
    void anAmphibianSpawnsOnLandInDeepWaterAndInTheShallows() {
        fills += ", {block: pond, from: [0, 63, -50], to: [4, 63, -30]}";
        var scene = withSpawner(REGION + ", rules: [frog], max_alive: 40, cadence: 1");

        assertThat(cellsOf(scene.runSeconds(2), "frog"))
                .anyMatch(cell -> cell.y() == 64)
                .anyMatch(cell -> cell.y() == 63 && cell.x() >= 0)
                .anyMatch(HabitatSpawningTest::isInLake);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            trout | water   | 60 | 63 | without water to swim in
            whale | pond    | 62 | 63 | without water to swim in
            crow  | stone   | 66 | 99 | without air to fly in
            sheep | railing | 63 | 63 | on a block that is not walkable
            frog  | railing | 63 | 63 | on a block that is not walkable
            goat  | stone   | 63 | 63 | a block that the creature avoids
            goat  | torch   | 64 | 64 | a block that the creature avoids
            """)
    void aSpawnerWithNoPlaceForItsCreatureSaysWhyAndStaysWithinTheBudget(
            String kind, String block, int fromY, int toY, String reason) {
        budgets = "{cells: 100}";
        fills = "{block: %s, from: [-20, %d, -50], to: [20, %d, -30]}".formatted(block, fromY, toY);
        var scene = withSpawner(REGION + ", rules: [" + kind + "], max_alive: 4, cadence: 1");
        var cells = scene.world().services().cellBudget();
        scene.onTick(output -> assertThat(cells.spent()).isLessThanOrEqualTo(100));

        assertThat(scene.runSeconds(2).living(kind)).isEmpty();
        assertThat(scene.why("it")).contains(reason);
    }

    @Test
    void fishComeWithinSecondsOfAPondBeingDug() {
        fills = "";
        var scene = withSpawner(REGION + ", rules: [trout], max_alive: 1, cadence: 1");
        scene.runSeconds(5);

        scene.fill("pond", new Cell(3, 63, -42), new Cell(3, 63, -42)).runSeconds(2);

        assertThat(cellsOf(scene, "trout")).containsExactly(new Cell(3, 63, -42));
    }

    @ParameterizedTest
    @CsvSource({"trout, stone, true", "trout, pond, false", "crow, pond, true", "crow, grass, false"})
    void groundIsTheBedForASwimmerAndTheSurfaceForAFlier(String kind, String ground, boolean spawns) {
        ruleKeys = "conditions: {ground: [" + ground + "]}";
        var scene = withSpawner("shape: {points: [[-5, -2, 0], [-5, 5, 0]]}, rules: [" + kind + "], max_alive: 1");

        assertThat(scene.runSeconds(3).living(kind)).hasSize(spawns ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource({
        "trout, air, 60, 63, NO_LIQUID",
        "crow, glass, 68, 71, NO_AIR",
        "sheep, railing, 63, 63, FORBIDDEN_BLOCK"
    })
    void aQueuedSpawnWhosePlaceIsGoneIsDiscarded(String kind, String block, int fromY, int toY, Rejection reason) {
        population = "{spawns_per_tick: 1}";
        var scene = withSpawner(REGION + ", rules: [" + kind + "], max_alive: 20, catch_up_max: 20, cadence: 5s");
        scene.runUntil(6, () -> scene.spawner("it").queued() > 10);

        scene.fill(block, new Cell(-20, fromY, -50), new Cell(20, toY, -30));
        int alive = scene.spawner("it").alive();
        var log = scene.spawner("it").spawnLog();
        long rejected = log.rejections().getOrDefault(RejectionDetail.of(reason), 0L);
        scene.runSeconds(1);

        assertThat(scene.spawner("it").queued()).isZero();
        assertThat(scene.spawner("it").alive()).isEqualTo(alive).isLessThan(10);
        assertThat(rejected + alive).isGreaterThanOrEqualTo(20);
    }

    @Test
    void noBirdAppearsInFrontOfAPlayer() {
        var scene = withSpawner(REGION + ", rules: [crow], max_alive: 4, cadence: 1");
        scene.join("bob").subscribe(1).look(180);
        scene.runTicks(2);
        scene.living("crow").forEach(crow -> scene.host(new RemoveCommand(crow.id())));

        assertThat(scene.runSeconds(2).living("crow")).isEmpty();
        assertThat(scene.why("it")).contains("in a player's view");
    }
}
