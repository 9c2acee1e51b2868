package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.command.action.SubscribeAction;
import dev.teem.server.core.command.action.TravelAction;
import dev.teem.server.core.command.host.CreateSpaceCommand;
import dev.teem.server.core.command.host.DeleteSpaceCommand;
import dev.teem.server.core.command.host.FillCommand;
import dev.teem.server.core.command.host.TeleportCommand;
import dev.teem.server.core.command.host.WatchCommand;
import dev.teem.server.core.terrain.ColumnLoad;
import dev.teem.server.core.terrain.ColumnScheduler;
import dev.teem.server.core.terrain.TerrainStreams;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The bounds on loading terrain, and on looking for a place to land in it. */
class TerrainLoadingTest {
    private static final String HILLS = "{hills: {height: 64, amplitude: 9, scale: 50, ground: grass, rock: stone}}";

    private static final String HOMEWORLDS = """
            spaces:
              tundra: {template: true, terrain: %s}
            species: {yeti: {homeworld: tundra}}
            universe:
              size: [64, 64]
              galaxies: {core: {at: [0, 0], size: [64, 64], tile: {size: [8, 8], system_size: 2, fill: 1}}}
            """.formatted(HILLS);

    private static final String SEA = """
            spaces:
              sea:
                start: [0, 64, 0]
                terrain:
                  flat: {height: 64, ground: grass}
                  fills: [{block: water, from: [-999, 50, -999], to: [999, 63, 999]}]
            """;

    private static List<ColumnLoad> recordLoads(Scene scene) {
        var loads = new ArrayList<ColumnLoad>();
        scene.onTick(output -> output.loads().stream()
                .filter(ColumnLoad.class::isInstance)
                .forEach(load -> loads.add((ColumnLoad) load)));
        return loads;
    }

    private static List<ScenePlayer> joinAll(Scene scene, int count) {
        return IntStream.range(0, count).mapToObj(n -> scene.join("guest-" + n)).toList();
    }

    @Test
    void terrainThatGuestsAskedForBeforeLeavingIsNeverLoaded() {
        var scene = Scene.meadow(HOMEWORLDS);
        var guests = joinAll(scene, 40);
        var loads = recordLoads(scene.runTicks(2));

        guests.forEach(guest -> guest.send(new SubscribeAction(1, 12)));
        scene.runTicks(1);
        guests.forEach(ScenePlayer::leave);
        scene.runSeconds(5);

        assertThat(loads).as("of the 25,000 columns that they asked for").hasSizeLessThan(2000);
    }

    @Test
    void aNewcomerLandsAsQuicklyBehindABacklogOfTerrainAsWithoutOne() {
        var scene = Scene.meadow(HOMEWORLDS);
        long start = scene.now();
        scene.join("first");
        long ticksWhenIdle = scene.now() - start;
        var guests = joinAll(scene, 20);
        guests.forEach(guest -> guest.send(new SubscribeAction(1, 12)));
        scene.onTick(
                output -> assertThat(output.loads().size()).isLessThan(ColumnScheduler.MAX_COST_IN_FLIGHT / 8 + 9));
        start = scene.runTicks(1).now();

        scene.join("last");

        assertThat(scene.now() - start).isLessThanOrEqualTo(ticksWhenIdle);
        assertThat(guests)
                .noneMatch(guest ->
                        guest.onlinePlayer().space().systems().terrain().columnCount() >= 625);
        scene.runUntil(
                5,
                () -> guests.stream()
                        .allMatch(guest ->
                                guest.onlinePlayer().space().systems().terrain().columnCount() >= 625));
    }

    @Test
    void whenTerrainMemoryIsShortViewsStopGrowingAndPlayersStillLand() {
        var scene = Scene.meadow(HOMEWORLDS).restartWithHeap(12 << 20);
        var columns = scene.world().services().columnScheduler();
        scene.onTick(output -> assertThat(columns.bytes()).isLessThanOrEqualTo(columns.maxBytes()));
        var guests = joinAll(scene, 8);
        guests.forEach(guest -> guest.send(new SubscribeAction(1, 12)));
        scene.runSeconds(6);

        var late = scene.join("late").send(new SubscribeAction(1, 12));
        scene.runSeconds(1);

        assertThat(late.onlinePlayer().space().systems().terrain().columnCount())
                .isBetween(81, 100);
        guests.forEach(ScenePlayer::leave);
        scene.runUntil(40, () -> late.onlinePlayer().space().systems().terrain().columnCount() >= 625);
        late.leave();
        scene.runUntil(40, () -> columns.bytes() == 0);
    }

    @Test
    void aFillThatTerrainMemoryCannotHoldIsRefusedWithTheLimitAndASmallOneWorksLater() {
        var scene = Scene.meadow(HOMEWORLDS).restartWithHeap(12 << 20);
        scene.host(new CreateSpaceCommand("camp", "tundra", 1));

        var refusal = scene.refusalOf(
                new FillCommand("camp", new Box(new Cell(0, 90, 0), new Cell(999, 90, 999)), "glass", ""));

        assertThat(refusal.message()).contains("a third of the heap", "4 MiB");
        scene.runSeconds(12)
                .host(new FillCommand("camp", new Box(new Cell(0, 90, 0), new Cell(9, 90, 9)), "glass", ""));
    }

    @Test
    void guestsWhoLeaveManyHomeworldsBehindSlowTheJoinsDown() {
        var scene = Scene.meadow(HOMEWORLDS.replace(HILLS, "{flat: {height: 64, ground: grass}}"))
                .restartWithHeap(4 << 20);
        joinAll(scene, 30).forEach(ScenePlayer::leave);
        var welcomesByTick = new ArrayList<Integer>();
        scene.runTicks(1)
                .onTick(output -> welcomesByTick.add(output.sessionEvents().size()));

        IntStream.range(0, 20).forEach(n -> scene.connect("guest-" + n, ""));
        scene.runTicks(3);

        assertThat(welcomesByTick).containsExactly(1, 1, 1);
    }

    @Test
    void aDeletedSpaceGivesBackItsTerrainMemoryAndItsShareOfTheWorkers() {
        var scene = Scene.meadow(HOMEWORLDS).slowDisk(3);
        scene.batch(
                new CreateSpaceCommand("camp", "tundra", 1),
                new WatchCommand("camp", new Box(new Cell(0, 0, 0), new Cell(999, 0, 999))));
        scene.host(new DeleteSpaceCommand("camp"));

        assertThat(scene.runSeconds(1).world().services().columnScheduler().bytes())
                .isZero();
        assertThat(scene.join("ada").feet()).isNotNull();
    }

    @Test
    void aPlayerWhoSubscribesHundredsOfTimesATickCostsAsMuchAsTwice() {
        var scene = Scene.meadow();
        var ada = scene.join("ada");
        for (int i = 0; i < 200; i++) {
            ada.send(new SubscribeAction(3, 12)).send(new SubscribeAction(2, 11));
        }

        scene.runTicks(1);

        assertThat(ada.onlinePlayer().scope().sizeX()).isEqualTo(5 * 64);
        assertThat(scene.world().services().terrainStreams().budget().spent()).isLessThan(2 * 625);
    }

    @Test
    void manyLargeViewsAreRefreshedWithinTheBudget() {
        var scene = Scene.meadow();
        var budget = scene.world().services().terrainStreams().budget();
        var players = joinAll(scene, 60);
        players.forEach(player -> player.send(new SubscribeAction(1, 12)));
        scene.onTick(output -> assertThat(budget.spent()).isLessThan(TerrainStreams.COLUMNS_PER_TICK + 100));

        scene.runSeconds(12);

        assertThat(budget.total()).isGreaterThan(2 * 60 * 625);
        assertThat(scene.systems().terrain().columnCount()).isEqualTo(625);
    }

    @Test
    void aSearchOfTheOpenSeaIsSpreadOverTicksAndThenRemembered() {
        var scene = Scene.meadow(SEA);
        var ada = scene.join("ada");
        var budget = scene.world().players().landingBudget();
        scene.onTick(output -> assertThat(budget.spent()).isLessThan(budget.limit() + 3000));

        assertThat(ada.attempt(new TravelAction("sea")).message()).contains("no standable cell");
        long firstSearch = budget.total();
        for (int i = 0; i < 20; i++) {
            assertThat(ada.attempt(new TravelAction("sea")).message()).contains("no standable cell");
        }

        assertThat(firstSearch).isGreaterThan(257 * 257);
        assertThat(budget.total()).isEqualTo(firstSearch);
    }

    @Test
    void aTravelThatStillWaitsEndsWhenASecondConnectionTakesOver() {
        var scene = Scene.meadow(SEA);
        var first = scene.join("ada");
        scene.host(new FillCommand("sea", new Box(new Cell(90, 63, 0), new Cell(90, 63, 0)), "stone", ""));
        first.send(new TravelAction("sea"));
        scene.runTicks(1);

        var second = scene.join("ada");
        scene.runSeconds(10);

        assertThat(second.feet()).isEqualTo(at(0, 0));
        assertThat(second.attempt(new TravelAction("sea"))).isNull();
        assertThat(second.feet()).isEqualTo(at(90, 0));
    }

    @Test
    void anEditEndsWhatWasRemembered() {
        var scene = Scene.meadow(SEA);
        var ada = scene.join("ada");
        assertThat(ada.attempt(new TravelAction("sea")).message()).contains("no standable cell");
        var island = new Box(new Cell(90, 63, 0), new Cell(90, 63, 0));

        scene.host(new FillCommand("sea", island, "stone", ""));
        assertThat(ada.attempt(new TravelAction("sea"))).isNull();
        assertThat(ada.feet()).isEqualTo(at(90, 0));

        scene.host(new TeleportCommand(ada.id(), "meadow", at(0, 0)));
        scene.host(new FillCommand("sea", island, "water", ""));
        assertThat(ada.attempt(new TravelAction("sea")).message()).contains("no standable cell");
    }

    @Test
    void editsOnEveryTickDoNotKeepASearchFromEnding() {
        var scene = Scene.meadow(SEA);
        var ada = scene.join("ada");
        scene.host(new FillCommand("sea", new Box(new Cell(90, 63, 0), new Cell(90, 63, 0)), "stone", ""));
        var lamp = new Box(new Cell(0, 200, 0), new Cell(0, 200, 0));
        scene.onTick(output ->
                scene.post("", new FillCommand("sea", lamp, output.tick() % 2 == 0 ? "torch" : "air", "")));

        assertThat(ada.attempt(new TravelAction("sea"))).isNull();
        assertThat(ada.feet()).isEqualTo(Position.floorOf(90, 64, 0));
    }
}
