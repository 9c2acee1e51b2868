package dev.teem.server.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.command.host.ApplyEffectCommand;
import dev.teem.server.core.player.Warp;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The movement checks must not correct an honest client whose messages are late. A player walks 0.4 blocks a tick. */
class MovementLagTest {
    private Scene scene;
    private ScenePlayer ada;

    private void join(String lagAllowance) {
        scene = Scene.of(
                Scene.MEADOW.replace(
                        "day_length: 0,", "day_length: 0, players: {lag_allowance: " + lagAllowance + "},"),
                "effects: {root: {lasts: 60s, multiply: {speed: 0}}}");
        ada = scene.join("ada").subscribe(1);
        scene.runSeconds(1);
    }

    /** Delivers this many equal steps on one tick, and returns whether they were all accepted. */
    private boolean deliver(int steps, double dx, double dy) {
        Warp warp = ada.onlinePlayer().warp();
        Position feet = ada.feet();
        for (int step = 1; step <= steps; step++) {
            ada.moveTo(feet.plus(Position.units(dx * step), Position.units(dy * step), 0));
        }
        scene.runTicks(1);
        return ada.onlinePlayer().warp().equals(warp);
    }

    private boolean walksThroughAStallOfThreeSeconds(String lagAllowance) {
        join(lagAllowance);
        deliver(1, 0.4, 0);
        scene.runSeconds(3);
        return deliver(60, 0.4, 0);
    }

    @Test
    void aStallIsForgivenIfTheLagAllowanceCoversIt() {
        assertThat(walksThroughAStallOfThreeSeconds("3s")).isTrue();
        assertThat(walksThroughAStallOfThreeSeconds("1s")).isFalse();
    }

    @Test
    void aStallInTheMiddleOfAJumpIsNoHover() {
        join("3s");
        deliver(1, 0, 1);
        Warp warp = ada.onlinePlayer().warp();

        assertThat(scene.runSeconds(3.2).feetOf(ada.body()).cellY()).isEqualTo(65);
        assertThat(ada.onlinePlayer().warp()).isEqualTo(warp);
        assertThat(scene.runSeconds(1).feetOf(ada.body()).cellY()).isEqualTo(64);
    }

    @Test
    void movesThatWereOnTheirWayAreAcceptedAfterASlowAndLaterOnesAreNot() {
        join("1s");

        scene.host(new ApplyEffectCommand(ada.id(), "root", 0, 0));

        assertThat(IntStream.range(0, 10).allMatch(tick -> deliver(1, 0.4, 0))).isTrue();
        scene.runSeconds(1);
        assertThat(deliver(1, 0.4, 0)).isFalse();
    }

    @Test
    void aPlayerWithNoSpeedMayKeepJumpingButNotSoar() {
        join("1s");
        scene.host(new ApplyEffectCommand(ada.id(), "root", 0, 0));
        scene.runSeconds(2);

        assertThat(IntStream.range(0, 200).allMatch(tick -> deliver(1, 0, tick % 10 < 5 ? 0.25 : -0.25)))
                .isTrue();
        assertThat(deliver(1, 0, 5)).isFalse();
    }
}
