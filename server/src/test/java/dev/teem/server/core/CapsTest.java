package dev.teem.server.core;

import static dev.teem.server.core.Plot.visit;
import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.server.core.command.Damage;
import dev.teem.server.core.command.Reload;
import dev.teem.server.core.command.Spawn;
import dev.teem.server.core.command.Teleport;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Kind;
import java.util.List;
import org.junit.jupiter.api.Test;

class CapsTest {
    private static final String BAND = "shape: {around_players: {}}, distance: {min: 16, max: 40}, ";

    private final Plot plot = new Plot();

    private static long countAgainst(Scene scene, Actor player) {
        var census = scene.parts().population().census();
        return scene.living("sheep").stream()
                .filter(sheep -> census.originOf(sheep).player() == player.id())
                .count();
    }

    @Test
    void twentySpawnersWithHerdsOnOneTickNeverPassACap() {
        plot.animal = "{cap: 7, despawn: {chance: 0}}";
        plot.rule = "herd: {min: 2, max: 4}";
        plot.population = "{spawns_per_tick: 4}";
        for (int i = 0; i < 20; i++) {
            plot.spawner("s" + i, "[0, 64, -40]", "shape: {region: {extent: [8, 2, 8]}}, max_alive: 4, cadence: 1");
        }
        var scene = plot.scene();
        scene.onTick(changes -> assertThat(scene.living("sheep").size()
                        + scene.parts().population().queued())
                .isLessThanOrEqualTo(7));

        visit(scene, "ada");
        scene.runSeconds(5);

        assertThat(scene.living("sheep")).hasSizeBetween(6, 7);
    }

    @Test
    void aLatePlayerFarAwayGetsTheirShare() {
        plot.animal = "{cap: 20, per_player: 10, despawn: {chance: 0}}";
        var scene = plot.spawner("band", "", BAND + "max_alive: 50").scene();
        var ada = visit(scene, "ada");
        scene.runSeconds(10);

        var bob = visit(scene, "bob", at(2000, 0));
        scene.runSeconds(10);

        assertThat(List.of(countAgainst(scene, ada), countAgainst(scene, bob))).containsExactly(10L, 10L);
    }

    @Test
    void placesThatComeFreeUnderAScarceCapGoToThePlayerWithTheFewest() {
        plot.animal = "{cap: 10, despawn: {chance: 0}}";
        var scene = plot.spawner("band", "", BAND + "max_alive: 50, respawn_delay: 0")
                .scene();
        var ada = visit(scene, "ada");
        scene.runSeconds(10);
        var bob = visit(scene, "bob", at(2000, 0));
        scene.runSeconds(5);

        for (var sheep : scene.living("sheep")) {
            scene.kill(sheep).runSeconds(2);
        }

        assertThat(List.of(countAgainst(scene, ada), countAgainst(scene, bob))).containsExactly(5L, 5L);
    }

    @Test
    void aCrowdInOnePlaceGetsNoMoreThanItsMembersShares() {
        plot.animal = "{per_player: 3, despawn: {chance: 0}}";
        var scene = plot.spawner("band", "", BAND + "max_alive: 50").scene();
        for (int i = 0; i < 4; i++) {
            visit(scene, "player" + i);
        }

        scene.runSeconds(15);

        assertThat(scene.living("sheep")).hasSize(12);
        assertThat(scene.why("band")).contains("per_player cap of animal");
    }

    @Test
    void rejoiningDoesNotRenewAPlayersRoom() {
        var scene = plot.spawner("band", "", BAND + "max_alive: 4").scene();
        for (int i = 0; i < 3; i++) {
            var ada = visit(scene, "ada");
            scene.runSeconds(3);
            assertThat(scene.living("sheep")).hasSize(4);
            ada.leave();
            scene.runTicks(1);
        }
    }

    @Test
    void creaturesMovedOutOfTheirBoxStillCountAgainstIt() {
        var scene = plot.behind("max_alive: 3").scene();
        visit(scene, "ada");
        scene.runSeconds(3);

        scene.living("sheep").forEach(sheep -> scene.host(new Teleport(sheep.id(), "", at(10, 10))));
        scene.runSeconds(5);

        assertThat(scene.living("sheep")).hasSize(3);
        assertThat(scene.why("fold")).startsWith("full");
    }

    @Test
    void aDropThatWouldPassTheEntityLimitIsNotMadeAndPetsDoNotCount() {
        plot.population = "{entity_limit: 2}";
        plot.archetype = "behavior: still, drops: [{item: wool}, {item: mutton}]";
        var scene = plot.scene();
        var ada = visit(scene, "ada");
        var sheep = scene.spawn("sheep", at(1, 1));

        scene.kill(sheep);

        assertThat(scene.parts().entities().near(at(1, 1), 2, Kind.DROP))
                .extracting(Entity::type)
                .containsExactly("wool");
        assertThat(scene.refusalOf(Spawn.creature("meadow", "sheep", at(2, 2))).message())
                .contains("entity_limit of 2");
        assertThat(scene.host(new Spawn("meadow", "sheep", "", 0, at(2, 2), false, false, ada.id()))
                        .id())
                .isPositive();
    }

    @Test
    void aDropIsNotMadePastALimitThatAReloadLowersOnTheTickOfTheDeath() {
        plot.archetype = "behavior: still, drops: [{item: wool}]";
        var scene = plot.scene();
        var sheep = scene.spawn("sheep", at(1, 1));
        plot.population = "{entity_limit: 1}";

        scene.batch(new Damage(sheep.id(), 99, 0), new Reload(plot.content()));

        assertThat(scene.parts().entities().all()).containsExactly(sheep);
    }

    @Test
    void aCapThatAReloadLowersIsMetOnceTheExcessIsUnseen() {
        var scene = plot.behind("max_alive: 8").scene();
        var ada = visit(scene, "ada");
        scene.runSeconds(4);
        ada.look(180);

        plot.animal = "{cap: 3, despawn: {chance: 0}}";
        scene.host(new Reload(plot.content()));
        scene.runSeconds(5);
        assertThat(scene.living("sheep")).hasSize(8);

        ada.look(0);
        scene.runSeconds(5);
        assertThat(scene.living("sheep")).hasSize(3);
    }

    @Test
    void theSceneFailsWhenTheServerIgnoresACap() {
        var scene = plot.behind("max_alive: 8").scene();
        plot.animal = "{cap: 3}";
        scene.promises().judgeBy(plot.content());
        visit(scene, "ada");

        assertThatThrownBy(() -> scene.runSeconds(5)).hasMessageContaining("promise 1");
    }
}
