package dev.teem.server.core.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.content.mesh.LevelBuilder;
import dev.teem.content.mesh.LevelBuilder.Side;
import dev.teem.server.core.Scene;
import dev.teem.server.core.ScenePlayer;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.command.ResultValue;
import dev.teem.server.core.command.action.AttackAction;
import dev.teem.server.core.command.action.SetBlockAction;
import dev.teem.server.core.command.action.SubscribeAction;
import dev.teem.server.core.command.action.TravelAction;
import dev.teem.server.core.command.host.CreateSpaceCommand;
import dev.teem.server.core.command.host.FillCommand;
import dev.teem.server.core.command.host.PutColumnCommand;
import dev.teem.server.core.command.host.RaycastCommand;
import dev.teem.server.core.command.host.SetRespawnCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.entity.Entity;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The rules of the world on a level whose floor is below y 0, and at no whole height. */
class MeshSpaceTest {
    private static final double FLOOR = -9.75;

    private static final String WORLD = Scene.BLOCKS + """
            world:
              seed: 1
              day_length: 0
              start: {space: keep, at: [0, -10, 0]}
              players: {build: true}
            spaces:
              keep: {start: [0, -10, 0], terrain: &keep {mesh: {file: keep.obj, block: stone, blocks: {glass: glass}}}}
              copy: {template: true, start: [0, -10, 0], terrain: *keep}
              meadow: {terrain: {flat: {height: 64, ground: grass}}}
            categories: {animal: {despawn: {chance: 0}}}
            archetypes:
              boar: {category: animal, behavior: still, drops: [{item: meat}], corpse: 5s}
              crow: {behavior: still, moves: fly, corpse: 5s}
              ghoul: {behavior: hunt, damage: 1, speed: 5, senses: 40}
              hound: {behavior: fetch, speed: 6, senses: 40}
              villager: {behavior: commute, speed: 4}
            """;

    private static Scene sceneWith(String more) {
        var keep = new LevelBuilder()
                .floor(-40, -40, 40, 40, FLOOR)
                .bridge(-4, FLOOR, 8, 4, FLOOR + 4, 12, 8)
                .room(-30, FLOOR, -30, -14, FLOOR + 4, -14, Side.WEST)
                .material("glass")
                .room(14, FLOOR, -30, 30, FLOOR + 4, -14, Side.EAST);
        return Scene.of(Scene.read(Map.of("keep.obj", keep), WORLD + more));
    }

    private static Position at(double x, double overFloor, double z) {
        return new Position(Position.units(x), Position.units(FLOOR + overFloor), Position.units(z));
    }

    private static Entity giveHound(Scene scene, ScenePlayer owner) {
        return scene.entity(scene.host(new SpawnCommand("keep", "hound", "", 0, owner.feet(), false, false, owner.id()))
                .id());
    }

    @Test
    void aRespawnPointMayLieOnTheLevel() {
        var scene = sceneWith("");
        var ada = scene.join("ada");
        scene.host(new CreateSpaceCommand("crypt", "copy", 1));

        for (String space : List.of("keep", "crypt")) {
            scene.host(new SetRespawnCommand(ada.id(), space, at(20, 0, 30)));
            scene.kill(ada.body()).runUntil(30, () -> ada.body().isAlive());

            assertThat(ada.onlinePlayer().warp().space()).isEqualTo(space);
            assertThat(ada.feet()).isEqualTo(at(20, 0, 30));
        }
    }

    @Test
    void landingsDropsCorpsesAndDoorsAreOnTheSurface() {
        var scene = sceneWith("buildings: {hut: {space: keep, door: [-8, -8, 10]}}");
        var ada = scene.join("ada");
        var coin = scene.drop("coin", at(0, 12, 10));
        var crow = scene.spawn("crow", at(-10, 9, 10));

        scene.kill(crow).runSeconds(2);

        assertThat(ada.feet()).isEqualTo(at(0.5, 0, 0.5));
        assertThat(scene.feetOf(coin)).isEqualTo(at(0, 4, 10));
        assertThat(scene.feetOf(crow)).isEqualTo(at(-10, 1, 10));
        assertThat(scene.systems().buildings().find("hut").door()).isEqualTo(at(-7.5, 2.25, 10.5));
    }

    @Test
    void whoeverIsPutInsideARampComesOutOnAFloor() {
        var scene = sceneWith("");
        var ada = scene.join("ada").teleport(at(-10.5, 0, 10));
        var boar = scene.spawn("boar", at(-10.5, 0, 10));

        scene.runSeconds(1);

        assertThat(List.of(ada.feet(), scene.feetOf(boar)))
                .allMatch(feet -> feet.isWithin(0.6, at(-10.5, 0.75, 10))
                        && feet.y() > at(0, 0.4, 0).y());
    }

    @Test
    void aPetFetchesTheLootOfAKillOnABridge() {
        var scene = sceneWith("");
        var ada = scene.join("ada").subscribe(1);
        giveHound(scene, ada);

        scene.kill(scene.spawn("boar", at(0, 4, 10)));

        scene.runUntil(30, () -> ada.items().equals(Map.of("meat", 1)));
    }

    @Test
    void aGhoulUnderABridgeTakesTheRampToAPlayerOnIt() {
        var scene = sceneWith("");
        var ada = scene.join("ada").subscribe(1).teleport(at(0, 4, 10));
        var ghoul = scene.spawn("ghoul", at(0, 0, 10));

        scene.runUntil(30, () -> ada.body().health() < 20);

        assertThat(scene.feetOf(ghoul).y()).isGreaterThan(at(0, 3, 0).y());
    }

    @Test
    void glassStopsAnAttackFromEitherSideButHidesNoSpawn() {
        var scene = sceneWith("""
                rules: {boars: {archetype: boar}}
                spawners: {sty: {shape: {points: [[0, 0, 0]]}, rules: [boars], max_alive: 1, distance: {min: 0}}}
                placements:
                  behind-stone: {spawner: sty, space: keep, at: [-22, -10, -22]}
                  behind-glass: {spawner: sty, space: keep, at: [22, -10, -22]}
                """);
        var ada = scene.join("ada").subscribe(1).look(180);

        scene.runSeconds(10);

        assertThat(scene.spawner("behind-stone").alive()).isEqualTo(1);
        assertThat(scene.spawner("behind-glass").alive()).isZero();

        var inside = scene.spawn("boar", at(15.5, 0, -22));
        var outside = scene.spawn("boar", at(13, 0, -22));
        assertThat(ada.teleport(at(13, 0, -21))
                        .attempt(new AttackAction(inside.id()))
                        .message())
                .contains("no clear line");
        assertThat(ada.teleport(at(15.5, 0, -21))
                        .attempt(new AttackAction(outside.id()))
                        .message())
                .contains("no clear line");
        assertThat(ada.attempt(new AttackAction(inside.id()))).isNull();
    }

    @Test
    void aHostsRayStopsAtTheFirstSolidSurfaceFromEitherSide() {
        var scene = sceneWith("");

        assertThat(scene.host(new RaycastCommand("keep", at(0, 9, 10), at(0, 1, 10)))
                        .value())
                .isEqualTo(new ResultValue.RayHit(true, at(0, 4, 10), "stone"));
        assertThat(scene.host(new RaycastCommand("keep", at(20, 1, -22), at(0, 1, -22)))
                        .value())
                .isEqualTo(new ResultValue.RayHit(true, at(14.5, 1, -22), "glass"));
        assertThat(scene.host(new RaycastCommand("keep", at(0, 1, 0), at(0, 1, 30)))
                        .value())
                .isEqualTo(new ResultValue.RayHit(false, null, ""));
    }

    @Test
    void residentsWalkOutOfTheirDoorAndBackIn() {
        var scene = sceneWith(
                "buildings: {hut: {space: keep, door: [5, -10, -5], residents: {archetype: villager, count: 1}, stay: 20}}");
        scene.join("ada").subscribe(1);
        var villager = scene.living("villager").get(0);

        scene.runUntil(60, () -> villager.isInWorld() && !scene.feetOf(villager).isWithin(2, at(5.5, 0, -4.5)));

        scene.runUntil(120, villager::isInside);
    }

    @Test
    void aPlayerAndPetTravelBetweenAMeshAnInstanceOfItAndVoxels() {
        var scene = sceneWith("");
        var ada = scene.join("ada").subscribe(1);
        long hound = giveHound(scene, ada).id();
        scene.host(new CreateSpaceCommand("raid", "copy", 1));

        assertThat(ada.attempt(new TravelAction("meadow"))).isNull();
        assertThat(ada.feet()).isEqualTo(Scene.at(0, 0));
        assertThat(ada.attempt(new TravelAction("raid"))).isNull();
        assertThat(ada.feet()).isEqualTo(at(0.5, 0, 0.5));
        assertThat(scene.entity(hound).space()).isEqualTo("raid");
    }

    @Test
    void aMeshHasNoChunksToSendAndNoBlocksToEdit() {
        var scene = sceneWith("");
        var ada = scene.join("ada").send(new SubscribeAction(1, 2));
        var cell = new Cell(1, 0, 1);
        scene.onTick(output ->
                assertThat(output.spaces()).allMatch(space -> space.columns().isEmpty()));

        assertThat(List.of(
                        ada.attempt(new SetBlockAction(cell, "stone")),
                        scene.refusalOf(new FillCommand("keep", new Box(cell, cell), "stone", "")),
                        scene.refusalOf(new PutColumnCommand("keep", 0, 0, List.of(), false))))
                .allMatch(refusal -> refusal.message().contains("keep is a mesh"));
    }
}
