package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static dev.teem.server.core.SpawnerWorldBuilder.joinAndSubscribe;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.server.core.command.console.ReloadCommand;
import dev.teem.server.core.command.host.DamageCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.command.host.TeleportCommand;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityKind;
import java.util.List;
import org.junit.jupiter.api.Test;

class CapsTest {
    private static final String BAND = "shape: {around_players: {}}, distance: {min: 16, max: 40}, ";

    private final SpawnerWorldBuilder worldBuilder = new SpawnerWorldBuilder();

    private static long countAgainst(Scene scene, ScenePlayer player) {
        var counters = scene.systems().population().counters();
        return scene.living("sheep").stream()
                .filter(sheep -> counters.originOf(sheep).player() == player.id())
                .count();
    }

    @Test
    void twentySpawnersWithHerdsOnOneTickNeverPassACap() {
        worldBuilder.animal = "{cap: 7, despawn: {chance: 0}}";
        worldBuilder.rule = "herd: {min: 2, max: 4}";
        worldBuilder.population = "{spawns_per_tick: 4}";
        for (int i = 0; i < 20; i++) {
            worldBuilder.spawner(
                    "s" + i, "[0, 64, -40]", "shape: {region: {extent: [8, 2, 8]}}, max_alive: 4, cadence: 1");
        }
        var scene = worldBuilder.scene();
        scene.onTick(output -> assertThat(scene.living("sheep").size()
                        + scene.systems().population().queued())
                .isLessThanOrEqualTo(7));

        joinAndSubscribe(scene, "ada");
        scene.runSeconds(5);

        assertThat(scene.living("sheep")).hasSizeBetween(6, 7);
    }

    @Test
    void aLatePlayerFarAwayGetsTheirShare() {
        worldBuilder.animal = "{cap: 20, per_player: 10, despawn: {chance: 0}}";
        var scene = worldBuilder.spawner("band", "", BAND + "max_alive: 50").scene();
        var ada = joinAndSubscribe(scene, "ada");
        scene.runSeconds(10);

        var bob = joinAndSubscribe(scene, "bob", at(2000, 0));
        scene.runSeconds(10);

        assertThat(List.of(countAgainst(scene, ada), countAgainst(scene, bob))).containsExactly(10L, 10L);
    }

    @Test
    void placesThatComeFreeUnderAScarceCapGoToThePlayerWithTheFewest() {
        worldBuilder.animal = "{cap: 10, despawn: {chance: 0}}";
        var scene = worldBuilder
                .spawner("band", "", BAND + "max_alive: 50, respawn_delay: 0")
                .scene();
        var ada = joinAndSubscribe(scene, "ada");
        scene.runSeconds(10);
        var bob = joinAndSubscribe(scene, "bob", at(2000, 0));
        scene.runSeconds(5);

        for (var sheep : scene.living("sheep")) {
            scene.kill(sheep).runSeconds(2);
        }

        assertThat(List.of(countAgainst(scene, ada), countAgainst(scene, bob))).containsExactly(5L, 5L);
    }

    @Test
    void aCrowdInOnePlaceGetsNoMoreThanItsMembersShares() {
        worldBuilder.animal = "{per_player: 3, despawn: {chance: 0}}";
        var scene = worldBuilder.spawner("band", "", BAND + "max_alive: 50").scene();
        for (int i = 0; i < 4; i++) {
            joinAndSubscribe(scene, "player" + i);
        }

        scene.runSeconds(15);

        assertThat(scene.living("sheep")).hasSize(12);
        assertThat(scene.why("band")).contains("per_player cap of animal");
    }

    @Test
    void rejoiningDoesNotRenewAPlayersRoom() {
        var scene = worldBuilder.spawner("band", "", BAND + "max_alive: 4").scene();
        for (int i = 0; i < 3; i++) {
            var ada = joinAndSubscribe(scene, "ada");
            scene.runSeconds(3);
            assertThat(scene.living("sheep")).hasSize(4);
            ada.leave();
            scene.runTicks(1);
        }
    }

    @Test
    void creaturesMovedOutOfTheirBoxStillCountAgainstIt() {
        var scene = worldBuilder.spawnerBehindStart("max_alive: 3").scene();
        joinAndSubscribe(scene, "ada");
        scene.runSeconds(3);

        scene.living("sheep").forEach(sheep -> scene.host(new TeleportCommand(sheep.id(), "", at(10, 10))));
        scene.runSeconds(5);

        assertThat(scene.living("sheep")).hasSize(3);
        assertThat(scene.why("fold")).startsWith("full");
    }

    @Test
    void aDropThatWouldPassTheEntityLimitIsNotMadeAndPetsDoNotCount() {
        worldBuilder.population = "{entity_limit: 2}";
        worldBuilder.archetype = "behavior: still, drops: [{item: wool}, {item: mutton}]";
        var scene = worldBuilder.scene();
        var ada = joinAndSubscribe(scene, "ada");
        var sheep = scene.spawn("sheep", at(1, 1));

        scene.kill(sheep);

        assertThat(scene.systems().entities().near(at(1, 1), 2, EntityKind.DROP))
                .extracting(Entity::type)
                .containsExactly("wool");
        assertThat(scene.refusalOf(SpawnCommand.creature("meadow", "sheep", at(2, 2)))
                        .message())
                .contains("entity_limit of 2");
        assertThat(scene.host(new SpawnCommand("meadow", "sheep", "", 0, at(2, 2), false, false, ada.id()))
                        .id())
                .isPositive();
    }

    @Test
    void aDropIsNotMadePastALimitThatAReloadLowersOnTheTickOfTheDeath() {
        worldBuilder.archetype = "behavior: still, drops: [{item: wool}]";
        var scene = worldBuilder.scene();
        var sheep = scene.spawn("sheep", at(1, 1));
        worldBuilder.population = "{entity_limit: 1}";

        scene.batch(new DamageCommand(sheep.id(), 99, 0), new ReloadCommand(worldBuilder.content()));

        assertThat(scene.systems().entities().all()).containsExactly(sheep);
    }

    @Test
    void aCapThatAReloadLowersIsMetOnceTheExcessIsUnseen() {
        var scene = worldBuilder.spawnerBehindStart("max_alive: 8").scene();
        var ada = joinAndSubscribe(scene, "ada");
        scene.runSeconds(4);
        ada.look(180);

        worldBuilder.animal = "{cap: 3, despawn: {chance: 0}}";
        scene.host(new ReloadCommand(worldBuilder.content()));
        scene.runSeconds(5);
        assertThat(scene.living("sheep")).hasSize(8);

        ada.look(0);
        scene.runSeconds(5);
        assertThat(scene.living("sheep")).hasSize(3);
    }

    @Test
    void theSceneFailsWhenTheServerIgnoresACap() {
        var scene = worldBuilder.spawnerBehindStart("max_alive: 8").scene();
        worldBuilder.animal = "{cap: 3}";
        scene.promises().checkCapsAgainst(worldBuilder.content());
        joinAndSubscribe(scene, "ada");

        assertThatThrownBy(() -> scene.runSeconds(5)).hasMessageContaining("promise 1");
    }
}
