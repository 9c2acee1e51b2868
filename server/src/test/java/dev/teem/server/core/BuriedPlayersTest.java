package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.command.host.FillCommand;
import dev.teem.server.core.command.host.TeleportCommand;
import dev.teem.server.core.player.Warp;
import org.junit.jupiter.api.Test;

class BuriedPlayersTest {
    private final Scene scene = Scene.meadow();
    private final ScenePlayer ada = scene.join("ada");

    @Test
    void aFillOverAPlayerWarpsThemClearAndTheyCanWalkOn() {
        scene.fill("stone", new Cell(-9, 64, -9), new Cell(9, 66, 9)).runTicks(1);

        assertThat(ada.feet()).isEqualTo(Position.floorOf(0, 67, 0));
        assertThat(ada.onlinePlayer().warp().cause()).isEqualTo(Warp.Cause.CORRECTED);
        ada.moveTo(Position.floorOf(1, 67, 0));
        scene.runTicks(1);
        assertThat(ada.feet()).isEqualTo(Position.floorOf(1, 67, 0));
    }

    @Test
    void aPlayerInATallPillarStepsOutOfItsSide() {
        scene.fill("stone", new Cell(0, 64, 0), new Cell(0, 120, 0)).runTicks(1);

        assertThat(ada.feet().distance(at(0, 0))).isEqualTo(1);
        assertThat(scene.systems().collision().fits(BodySize.PLAYER, ada.feet()))
                .isTrue();
    }

    @Test
    void aTeleportIntoTheGroundEndsOnTopOfIt() {
        ada.teleport(Position.floorOf(3, 30, 3));

        assertThat(ada.feet()).isEqualTo(at(3, 3));
        assertThat(ada.onlinePlayer().warp().cause()).isEqualTo(Warp.Cause.TELEPORTED);
    }

    @Test
    void aTeleportIntoGroundThatLoadsLaterIsPutRightWhenItArrives() {
        scene.slowDisk(10);

        ada.teleport(Position.floorOf(5000, 30, 5000));
        scene.runSeconds(2);

        assertThat(ada.feet()).isEqualTo(at(5000, 5000));
    }

    @Test
    void aBatchMayTeleportAPlayerIntoRockAndThenCarveARoom() {
        var room = Box.between(new Cell(3, 30, 3), new Cell(3, 31, 3));

        scene.batch(
                new TeleportCommand(ada.id(), "", Position.floorOf(3, 30, 3)),
                new FillCommand("meadow", room, "air", ""));
        scene.runTicks(2);

        assertThat(ada.feet()).isEqualTo(Position.floorOf(3, 30, 3));
    }

    @Test
    void anEditBesideAPlayerWhoseClientRoundsIntoTheFloorWarpsNobody() {
        ada.moveTo(at(0, 0).plus(0, -2, 0));
        var warp = ada.onlinePlayer().warp();

        scene.fill("stone", new Cell(1, 64, 0), new Cell(1, 65, 0)).runTicks(2);

        assertThat(ada.feet()).isEqualTo(at(0, 0).plus(0, -2, 0));
        assertThat(ada.onlinePlayer().warp()).isEqualTo(warp);
    }
}
