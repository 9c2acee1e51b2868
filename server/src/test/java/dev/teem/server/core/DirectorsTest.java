package dev.teem.server.core;

import static dev.teem.server.core.Plot.visit;
import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.command.Damage;
import dev.teem.server.core.command.Reload;
import dev.teem.server.core.entity.Tenure;
import dev.teem.server.core.population.Cycle;
import java.util.LinkedHashSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class DirectorsTest {
    private final Plot plot = new Plot();

    private Scene haunted(String settings) {
        plot.more =
                "directors: {dread: {space: meadow, rules: [flock], wave: 5, wave_every: 4s, sustain: 2s, relax: 6s, drain: 10s, "
                        + settings + "}}";
        return plot.scene();
    }

    private static List<Cycle> cycles(Scene scene) {
        return scene.parts().population().directors().get("dread").cycles();
    }

    @Test
    void wavesComeUntilThePeakAndAgainAfterTheRelaxing() {
        var scene = haunted("max_alive: 60");
        var ada = visit(scene, "ada");
        assertThat(scene.runSeconds(2).living("sheep"))
                .hasSize(5)
                .allMatch(sheep -> sheep.tenure() == Tenure.ENCOUNTER);
        assertThat(scene.runSeconds(4).living("sheep")).hasSize(10);

        scene.host(new Damage(ada.id(), 10, 0));
        var phases = new LinkedHashSet<Cycle.Phase>();
        scene.runSeconds(0.25).runUntil(30, () -> {
            phases.add(cycles(scene).get(0).phase());
            return cycles(scene).get(0).phase() == Cycle.Phase.BUILD_UP;
        });

        assertThat(phases)
                .containsExactly(Cycle.Phase.SUSTAIN, Cycle.Phase.FADE, Cycle.Phase.RELAX, Cycle.Phase.BUILD_UP);
        assertThat(scene.runSeconds(1).living("sheep")).hasSize(15);
        assertThat(scene.restart().living("sheep")).isEmpty();
    }

    @Test
    void playersWithin48BlocksShareACycleAndItsMaxAlive() {
        var scene = haunted("max_alive: 7");
        visit(scene, "ada");
        visit(scene, "bob", at(40, 0));
        visit(scene, "cyd", at(1000, 0));

        scene.runSeconds(15);

        assertThat(cycles(scene)).extracting(cycle -> cycle.players().size()).containsExactly(2, 1);
        assertThat(scene.living("sheep")).hasSize(14);
    }

    @Test
    void theEncounterCeilingHoldsOverAllCycles() {
        plot.population = "{encounter_ceiling: 8}";
        var scene = haunted("max_alive: 60");
        visit(scene, "ada");
        visit(scene, "bob", at(1000, 0));

        assertThat(scene.runSeconds(15).living("sheep")).hasSize(8);
    }

    @Test
    void aLoweredMaxAliveThinsAWholeCycle() {
        var scene = haunted("max_alive: 20");
        visit(scene, "ada");
        visit(scene, "bob", at(40, 0));
        assertThat(scene.runSeconds(25).living("sheep")).hasSize(20);

        plot.more = plot.more.replace("max_alive: 20", "max_alive: 12");
        scene.host(new Reload(plot.content()));

        assertThat(scene.runSeconds(5).living("sheep")).hasSize(12);
    }
}
