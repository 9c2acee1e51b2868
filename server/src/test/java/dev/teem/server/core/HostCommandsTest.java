package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.Ids;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.behavior.Arrival;
import dev.teem.server.core.command.Act;
import dev.teem.server.core.command.ChangeInventory;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.CreateSpace;
import dev.teem.server.core.command.DeleteSpace;
import dev.teem.server.core.command.Fill;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.Promote;
import dev.teem.server.core.command.Reload;
import dev.teem.server.core.command.Remove;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.command.SavedBatch;
import dev.teem.server.core.command.SavedBatchKey;
import dev.teem.server.core.command.SetState;
import dev.teem.server.core.command.Spawn;
import dev.teem.server.core.command.Steer;
import dev.teem.server.core.command.Teleport;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.core.space.SavedCreature;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostCommandsTest {
    private static final String WORLD = Scene.MEADOW.replace("spaces:\n", """
            spaces:
              cellar: {template: true, terrain: {flat: {height: 10, ground: stone}}}
              attic: {template: true, terrain: {flat: {height: 90, ground: glass}}}
            """);

    private final Scene scene = Scene.of(WORLD);

    @Test
    void aCommandFailsAloneAndTheRestOfItsBatchRuns() {
        var results = scene.batch(
                new Remove(999),
                Spawn.creature("meadow", "bore", at(0, 0)),
                Spawn.creature("cellar", "boar", at(0, 0)),
                Spawn.creature("meadow", "boar", at(0, 0)));

        assertThat(results.subList(0, 3)).allMatch(result -> result.refusal().code() == Refusal.Code.NOT_FOUND);
        assertThat(results.get(1).refusal().message()).contains("'bore'", "boar");
        assertThat(scene.entity(results.get(3).id()).type()).isEqualTo("boar");
    }

    @Test
    void aKeyedBatchRunsOnceForAnHourRestartsIncluded() {
        var spawn = new Spawn("meadow", "post", "", 0, at(0, 0), true, false, 0);
        int first = scene.post("k", spawn);
        int twin = scene.post("k", spawn);
        var results = scene.await(first).results();

        assertThat(scene.await(twin).results()).isEqualTo(results);
        scene.crash().runSeconds(3590);
        assertThat(scene.await(scene.post("k", spawn)).results()).isEqualTo(results);
        assertThat(scene.living("post")).hasSize(1);
        assertThat(scene.runSeconds(20).disk().all(SavedBatch.class)).isEmpty();
    }

    @Test
    void aSteeredCreatureCrossesTerrainThatNobodyHasLoadedAndHolds() {
        var boar = scene.fill("stone", new Cell(20, 64, -15), new Cell(20, 67, 15))
                .runSeconds(30)
                .spawn("boar", at(0, 0));

        scene.host(new Steer(boar.id(), at(60, 3), 0));
        scene.runUntil(90, () -> !scene.events(Arrival.class).isEmpty()).runSeconds(20);

        assertThat(scene.events(Arrival.class)).containsExactly(new Arrival(boar.id(), true));
        assertThat(scene.feetOf(boar)).isEqualTo(at(60, 3));
    }

    @Test
    void anUnreachableGoalEndsInAnArrivalThatSaysSoAndALeavingHostLetsGo() {
        var boar = scene.fill("stone", new Cell(9, 64, -1), new Cell(11, 70, 1)).spawn("boar", at(0, 0));

        scene.host(new Steer(boar.id(), Position.floorOf(10, 71, 0), 0));
        scene.runUntil(20, () -> !scene.events(Arrival.class).isEmpty());
        scene.send(new Input.Leave(Scene.HOST)).runTicks(1);

        assertThat(scene.events(Arrival.class)).containsExactly(new Arrival(boar.id(), false));
        assertThat(boar.isSteered()).isFalse();
    }

    @Test
    void aFillIsCheckedAgainstTerrainThatHasBeenLetGo() {
        var box = new Box(new Cell(-17, 64, -17), new Cell(-15, 64, -15));
        scene.host(new Fill("meadow", box, "stone", "air"));
        assertThat(scene.runSeconds(30).parts().terrain().columnCount()).isZero();

        assertThat(scene.refusalOf(new Fill("meadow", box, "glass", "air")).message())
                .contains("Not every cell");
        assertThat(scene.host(new Fill("meadow", box, "glass", "stone"))).isEqualTo(Result.DONE);
    }

    @Test
    void onlyIfHiddenRefusesWhatAPlayerWouldSee() {
        Plot.visit(scene, "ada");

        assertThat(scene.refusalOf(new Spawn("meadow", "post", "", 0, at(0, 9), false, true, 0))
                        .message())
                .contains("would see");
        assertThat(scene.host(new Spawn("meadow", "post", "", 0, at(0, -9), false, true, 0))
                        .id())
                .isPositive();
    }

    @ParameterizedTest
    @CsvSource({"60", "200"})
    void onlyIfHiddenRefusesWhatWouldBeLiftedOrFallIntoView(int y) {
        Plot.visit(scene, "ada");
        scene.runSeconds(1);

        var refusal = scene.refusalOf(new Spawn("meadow", "post", "", 0, Position.floorOf(0, y, 9), false, true, 0));

        assertThat(refusal.message()).contains("would see");
    }

    @Test
    void aFollowerThatFindsNoWayKeepsTryingAndSaysWhenItsLeaderIsGone() {
        Plot.visit(scene, "ada");
        scene.fill("stone", new Cell(9, 64, 0), new Cell(9, 72, 0));
        var leader = scene.spawn("post", Position.floorOf(9, 73, 0));
        var follower = scene.spawn("post", at(0, 0));
        scene.host(new Steer(follower.id(), null, leader.id()));
        scene.runUntil(30, () -> !scene.events(Arrival.class).isEmpty());

        scene.host(new Teleport(leader.id(), "", at(-9, 0)));
        scene.runUntil(30, () -> scene.feetOf(follower).isWithin(4, at(-9, 0)));
        scene.host(new Remove(leader.id()));

        assertThat(scene.runSeconds(5).events(Arrival.class))
                .extracting(Arrival::reached)
                .containsExactly(false, false);
    }

    @Test
    void attributesMergeAndAreLimitedInAll() {
        var post = scene.spawn("post", at(0, 0));
        Function<Map<String, Bytes>, Command> set =
                attributes -> new SetState(post.id(), null, null, null, null, null, null, attributes);
        var large = new Bytes(new byte[3000]);

        scene.host(set.apply(Map.of("a", large)));
        assertThat(scene.refusalOf(set.apply(Map.of("b", large))).code()).isEqualTo(Refusal.Code.LIMIT);
        scene.host(set.apply(Map.of("a", Bytes.EMPTY, "b", large)));

        assertThat(post.attributes()).containsOnlyKeys("b");
    }

    @Test
    void anOfflinePlayersInventoryChangesAllOrNone() {
        long ada = scene.join("ada").id();
        scene.restart().host(new ChangeInventory(ada, Map.of("apple", 2)));

        scene.refusalOf(new ChangeInventory(ada, Map.of("apple", -3, "pear", 1)));

        assertThat(scene.runSeconds(30).join("ada").items()).isEqualTo(Map.of("apple", 2));
    }

    @Test
    void aSpaceCanBeMadeAndFurnishedInOneBatchAndIsLetGoUntilNamed() {
        var cell = new Box(new Cell(5, 10, 5), new Cell(5, 10, 5));
        var results = scene.batch(
                new CreateSpace("den", "cellar", 1),
                new Fill("den", cell, "glass", "air"),
                new Spawn("den", "post", "", 0, Position.floorOf(0, 10, 0), true, false, 0));
        assertThat(results).allMatch(result -> result.refusal() == null);
        long post = results.get(2).id();

        assertThat(scene.runSeconds(61).world().spaces().find("den")).isNull();
        assertThat(scene.refusalOf(new Promote(post)).code()).isEqualTo(Refusal.Code.NOT_FOUND);
        assertThat(scene.refusalOf(new CreateSpace("den", "cellar", 1)).message())
                .contains("already");
        assertThat(scene.batch(new Fill("den", cell, "air", "glass"), new Promote(post)))
                .containsOnly(Result.DONE);
    }

    @Test
    void aSpaceWithAPlacedCreatureStaysLoaded() {
        scene.batch(new CreateSpace("den", "cellar", 1), Spawn.creature("den", "post", Position.floorOf(0, 10, 0)));

        assertThat(scene.runSeconds(120).living("post")).hasSize(1);
    }

    @Test
    void aDeletedSpaceLeavesNoRecordAndItsOfflinePlayersReturnToTheirStart() {
        scene.host(new CreateSpace("den", "cellar", 1));
        var ada = scene.join("ada");
        assertThat(ada.attempt(new Act.Travel("den"))).isNull();
        scene.host(new Spawn("den", "post", "", 0, Position.floorOf(0, 10, 0), true, false, 0));
        assertThat(scene.refusalOf(new DeleteSpace("den")).message()).contains("A player is in");
        ada.leave();

        scene.batch(new DeleteSpace("den"), new CreateSpace("den", "cellar", 2));

        assertThat(scene.disk().all(SavedCreature.class)).isEmpty();
        assertThat(scene.join("ada").visit().space().name()).isEqualTo("meadow");
    }

    @Test
    void aReloadNamesWhatCannotChangeAndLeavesTheWorldAlone() {
        var before = scene.world().content();
        var changed = Scene.read(WORLD.replace("seed: 7", "seed: 8")
                .replace("height: 10", "height: 11")
                .replace("glass: {opaque: false}", "glass: {}"));

        assertThat(scene.refusalOf(new Reload(changed)).message())
                .contains("the seed", "the terrain of cellar", "block glass");
        assertThat(scene.world().content()).isSameAs(before);
    }

    @Test
    void aSavedCreatureOutlastsContentThatDoesNotKnowIt() {
        long id = scene.host(new Spawn("meadow", "post", "", 0, at(0, 0), true, false, 0))
                .id();

        scene.restart(Scene.read(WORLD.replace("post:", "pole:"))).runSeconds(1).restart();
        assertThat(scene.space().archive().unknownArchetypes()).isEqualTo(Map.of("post", 1));

        scene.host(new Reload(Scene.read(WORLD)));
        assertThat(scene.entity(id).type()).isEqualTo("post");
    }

    @Test
    void theLeaseOnIdsGrowsBeforeItRunsOutAndACrashSkipsTheRest() {
        var ids = scene.world().commons().ids();
        while (ids.remaining() > Ids.BLOCK / 4) {
            ids.next();
        }
        long used = scene.runSeconds(1).spawn("post", at(0, 0)).id();
        assertThat(ids.remaining()).isGreaterThan(Ids.BLOCK);

        assertThat(scene.crash().spawn("post", at(0, 0)).id()).isGreaterThan(used + Ids.BLOCK);
    }

    @Test
    void aNewSpaceCanBeFilledWhereItsBatchHasAlreadyPlacedACreature() {
        var results = scene.batch(
                new CreateSpace("den", "cellar", 1),
                Spawn.creature("den", "post", Position.floorOf(1, 10, 1)),
                new Fill("den", new Box(new Cell(5, 10, 5), new Cell(5, 10, 5)), "glass", "air"));

        assertThat(results).extracting(Result::refusal).containsOnlyNulls();
        var terrain = scene.runSeconds(1).world().spaces().find("den").parts().terrain();
        assertThat(terrain.blockAt(5, 10, 5).name()).isEqualTo("glass");
    }

    @Test
    void noSpaceIsMadeWhileASlowDiskHoldsUpTheLeaseOnIds() {
        var create = new CreateSpace("den", "cellar", 1);
        scene.refusalOf(new DeleteSpace("den")); // The name is now known to be free, so nothing waits for the disk.
        var ids = scene.slowDisk(20).world().commons().ids();
        while (ids.remaining() > 0) {
            ids.next();
        }

        assertThat(scene.refusalOf(create).code()).isEqualTo(Refusal.Code.UNAVAILABLE);
        scene.runSeconds(3).host(create);
    }

    @Test
    void aSpaceThatIsMadeAgainInOneBatchGetsNoTerrainOfTheOldOne() {
        var post = Spawn.creature("den", "post", Position.floorOf(1, 100, 1));

        scene.batch(
                new CreateSpace("den", "cellar", 1),
                post,
                new DeleteSpace("den"),
                new CreateSpace("den", "attic", 1),
                post);

        var terrain = scene.runSeconds(1).world().spaces().find("den").parts().terrain();
        assertThat(terrain.blockAt(1, 5, 1).name()).isEqualTo("glass");
    }

    @Test
    void aFillThatTakesItsBatchPastTheLimitOnColumnsLoadsNothingAndFailsAlone() {
        var dot = new Fill("meadow", new Box(new Cell(0, 64, 0), new Cell(0, 64, 0)), "glass", "");
        var thread = new Fill("meadow", new Box(new Cell(16, 64, 0), new Cell(16 * 16_384, 64, 0)), "glass", "");

        var results = scene.batch(dot, thread, dot);

        assertThat(results.get(1).refusal().code()).isEqualTo(Refusal.Code.LIMIT);
        assertThat(results.get(1).refusal().message()).contains("16384 columns");
        assertThat(List.of(results.get(0), results.get(2))).containsOnly(Result.DONE);
        assertThat(scene.parts().terrain().columnCount()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"499999, 1", "1, 4999999"})
    void atTheLimitOnKeysANewOneIsRefusedAndARetryIsStillAnswered(int batches, int commandsEach) {
        var spawn = Spawn.creature("meadow", "post", at(0, 0));
        long expiringSoon = scene.now() - 3599 * 20;

        for (int i = 0; i < batches; i++) {
            scene.world().commands().keys().restore(new SavedBatchKey(i, expiringSoon, commandsEach, 0));
        }
        var first = scene.await(scene.post("first", spawn));

        assertThat(scene.await(scene.post("second", spawn)).refusal().code()).isEqualTo(Refusal.Code.LIMIT);
        assertThat(scene.await(scene.post("first", spawn)).results()).isEqualTo(first.results());
        assertThat(scene.living("post")).hasSize(1);

        assertThat(scene.runSeconds(1).await(scene.post("second", spawn)).refusal())
                .isNull();
        assertThat(scene.living("post")).hasSize(2);
    }

    @Test
    void aPlacementMayMoveIntoATemplateThatIsNamedLikeAMadeSpace() {
        String placed = """
                rules: {posts: {archetype: post}}
                spawners: {pen: {rules: [posts], shape: {points: [[0, 0, 0]]}, max_alive: 1}}
                placements: {fold: {space: meadow, spawner: pen, at: [0, 64, -40]}}
                """;
        scene.host(new Reload(Scene.read(WORLD, placed)));
        scene.host(new CreateSpace("arena", "cellar", 1));

        scene.host(new Reload(Scene.read(
                WORLD,
                placed.replace("space: meadow", "space: arena"),
                "spaces: {arena: {template: true, terrain: {flat: {height: 64, ground: stone}}}}")));

        assertThat(scene.why("fold")).startsWith("dormant");
    }

    @Test
    void aReloadCannotNameASpaceAfterOneThatAHostMade() {
        var reload = new Reload(Scene.read(WORLD, "spaces: {den: {}}"));
        scene.host(new CreateSpace("den", "cellar", 1));

        assertThat(scene.refusalOf(reload).message()).contains("den", "made from a template");
        assertThat(scene.runSeconds(80).world().spaces().find("den")).isNull();
        assertThat(scene.refusalOf(reload).message()).contains("den", "made from a template");

        scene.host(new DeleteSpace("den"));
        scene.host(reload);
        assertThat(scene.runTicks(2).world().spaces().find("den").made()).isNull();
    }
}
