package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static dev.teem.server.core.SpawnerWorldBuilder.joinAndSubscribe;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.command.console.ReloadCommand;
import dev.teem.server.core.command.host.DamageCommand;
import dev.teem.server.core.entity.SpawnPolicy;
import dev.teem.server.core.population.director.PacingCycle;
import java.util.LinkedHashSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class DirectorsTest {
    private final SpawnerWorldBuilder worldBuilder = new SpawnerWorldBuilder();

    private Scene haunted(String settings) {
        worldBuilder.more =
                "directors: {dread: {space: meadow, rules: [flock], wave: 5, wave_every: 4s, sustain: 2s, relax: 6s, drain: 10s, "
                        + settings + "}}";
        return worldBuilder.scene();
    }

    private static List<PacingCycle> cycles(Scene scene) {
        return scene.systems().population().directors().get("dread").cycles();
    }

    @Test
    void wavesComeUntilThePeakAndAgainAfterTheRelaxing() {
        var scene = haunted("max_alive: 60");
        var ada = joinAndSubscribe(scene, "ada");
        assertThat(scene.runSeconds(2).living("sheep"))
                .hasSize(5)
                .allMatch(sheep -> sheep.policy() == SpawnPolicy.ENCOUNTER);
        assertThat(scene.runSeconds(4).living("sheep")).hasSize(10);

        scene.host(new DamageCommand(ada.id(), 10, 0));
        var phases = new LinkedHashSet<PacingCycle.Phase>();
        scene.runSeconds(0.25).runUntil(30, () -> {
            phases.add(cycles(scene).get(0).phase());
            return cycles(scene).get(0).phase() == PacingCycle.Phase.BUILD_UP;
        });

        assertThat(phases)
                .containsExactly(
                        PacingCycle.Phase.SUSTAIN,
                        PacingCycle.Phase.FADE,
                        PacingCycle.Phase.RELAX,
                        PacingCycle.Phase.BUILD_UP);
        assertThat(scene.runSeconds(1).living("sheep")).hasSize(15);
        assertThat(scene.restart().living("sheep")).isEmpty();
    }

    @Test
    void playersWithin48BlocksShareACycleAndItsMaxAlive() {
        var scene = haunted("max_alive: 7");
        joinAndSubscribe(scene, "ada");
        joinAndSubscribe(scene, "bob", at(40, 0));
        joinAndSubscribe(scene, "cyd", at(1000, 0));

        scene.runSeconds(15);

        assertThat(cycles(scene)).extracting(cycle -> cycle.players().size()).containsExactly(2, 1);
        assertThat(scene.living("sheep")).hasSize(14);
    }

    @Test
    void theEncounterCeilingHoldsOverAllCycles() {
        worldBuilder.population = "{encounter_ceiling: 8}";
        var scene = haunted("max_alive: 60");
        joinAndSubscribe(scene, "ada");
        joinAndSubscribe(scene, "bob", at(1000, 0));

        assertThat(scene.runSeconds(15).living("sheep")).hasSize(8);
    }

    @Test
    void aLoweredMaxAliveThinsAWholeCycle() {
        var scene = haunted("max_alive: 20");
        joinAndSubscribe(scene, "ada");
        joinAndSubscribe(scene, "bob", at(40, 0));
        assertThat(scene.runSeconds(25).living("sheep")).hasSize(20);

        worldBuilder.more = worldBuilder.more.replace("max_alive: 20", "max_alive: 12");
        scene.host(new ReloadCommand(worldBuilder.content()));

        assertThat(scene.runSeconds(5).living("sheep")).hasSize(12);
    }
}
