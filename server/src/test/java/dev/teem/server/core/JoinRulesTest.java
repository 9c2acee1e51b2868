package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.host.ChangeInventoryCommand;
import dev.teem.server.core.command.host.DamageCommand;
import dev.teem.server.core.command.host.PutColumnCommand;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.player.SavedPlayer;
import dev.teem.server.core.player.SessionEvent;
import dev.teem.server.core.terrain.ColumnWanted;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JoinRulesTest {
    private final SpawnerWorldBuilder worldBuilder = new SpawnerWorldBuilder();

    @Test
    void aStartInRockOrOverTheSeaGivesTheNearestStandableCell() {
        worldBuilder.terrain = "fills: [{block: stone, from: [-9, 64, -9], to: [9, 66, 9]}]";
        assertThat(worldBuilder.scene().join("ada").feet()).isEqualTo(Position.floorOf(0, 67, 0));

        worldBuilder.terrain = "fills: [{block: water, from: [-99, 50, -99], to: [40, 63, 99]}]";
        assertThat(worldBuilder.scene().join("ada").feet()).isEqualTo(at(41, 0));
    }

    @Test
    void aStartWithNoGroundIsRefusedClearly() {
        worldBuilder.terrain = "fills: [{block: water, from: [-999, 50, -999], to: [999, 63, 999]}]";
        var scene = worldBuilder.scene();

        var notice = (SessionEvent.Disconnected) scene.awaitSessionEvent(scene.connect("ada", ""));

        assertThat(notice.why().message()).contains("no standable cell", "[0, 64, 0]");
    }

    @Test
    void aJoinWaitsForTheColumnsThatAHostIsAskedFor() {
        var scene = Scene.of(Scene.MEADOW.replace("flat: {height: 64, ground: grass}", "host: {}"));
        long session = scene.connect("ada", "");
        var wanted = scene.runSeconds(1).events(ColumnWanted.class);
        assertThat(scene.sessionEvents()).isEmpty();

        var floor = List.of(new PutColumnCommand.EncodedChunk(3, List.of("stone"), List.of(0, 4096)));
        wanted.forEach(column -> scene.host(new PutColumnCommand(
                "meadow", column.origin().x() >> 4, column.origin().z() >> 4, floor, true)));

        assertThat(((SessionEvent.Welcomed) scene.awaitSessionEvent(session))
                        .player()
                        .onlinePlayer()
                        .feet())
                .isEqualTo(at(0, 0));
    }

    @Test
    void aPlayerKeepsTheirIdPlaceInventoryAndPetAndADeadPetStaysDead() {
        var scene = Scene.of(Scene.MEADOW.replace("day_length: 0", "players: {pet: hound}"));
        var ada = scene.join("ada").teleport(at(30, -5));
        long pet = scene.living("hound").get(0).id();
        scene.host(new ChangeInventoryCommand(ada.id(), Map.of("apple", 2)));

        var again = scene.crash().join("ada");
        assertThat(List.of(again.id(), again.feet(), again.items()))
                .containsExactly(ada.id(), at(30, -5), Map.of("apple", 2));
        assertThat(scene.living("hound")).extracting(Entity::id).containsExactly(pet);

        scene.kill(scene.entity(pet)).crash().join("ada");
        assertThat(scene.living("hound")).isEmpty();
    }

    @Test
    void aSecondConnectionTakesOverTheOneBody() {
        var scene = Scene.meadow();
        var first = scene.join("ada").subscribe(2);
        var body = first.body();

        var second = scene.join("ada");
        first.leave();
        scene.runTicks(2);

        assertThat(second.body()).isSameAs(body).matches(Entity::isInWorld);
        assertThat(second.onlinePlayer().scope()).isNull();
        assertThat(scene.sessionEvents())
                .anyMatch(sessionEvent -> sessionEvent instanceof SessionEvent.Disconnected gone
                        && gone.why().code() == Refusal.Code.REPLACED);
    }

    @Test
    void aWelcomeWaitsForTheFirstSaveHoweverLongThatTakes() {
        var scene = Scene.meadow().runTicks(3); // Between two routine checkpoints.
        long first = scene.connect("ada", "");
        scene.runTicks(2).failDisk().awaitSessionEvent(first);
        scene.send(new Input.Leave(first)).runSeconds(40);
        assertThat(scene.disk().all(SavedPlayer.class)).isEmpty();

        assertThat(((SessionEvent.Welcomed) scene.awaitSessionEvent(scene.connect("ada", ""))).awaitsSave())
                .isTrue();
    }

    @Test
    void whileTheDiskFailsOnlyWhatNeedsNoSavingIsDone() {
        var scene = Scene.meadow();
        var ada = scene.join("ada");
        var boar = scene.failDisk().spawn("boar", at(1, 1));

        var results = scene.batch(
                new ChangeInventoryCommand(ada.id(), Map.of("apple", 1)),
                new ChangeInventoryCommand(ada.id(), Map.of()),
                new DamageCommand(boar.id(), 1, 0),
                new DamageCommand(boar.id(), 99, 0));

        assertThat(results)
                .extracting(result ->
                        result.refusal() == null ? null : result.refusal().code())
                .containsExactly(Refusal.Code.UNAVAILABLE, null, null, Refusal.Code.UNAVAILABLE);
        assertThat(scene.awaitSessionEvent(scene.connect("bob", ""))).isInstanceOf(SessionEvent.Disconnected.class);
    }
}
