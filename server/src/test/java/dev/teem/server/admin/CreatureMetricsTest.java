package dev.teem.server.admin;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Cell;
import dev.teem.server.admin.metrics.Metrics;
import dev.teem.server.core.Scene;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.command.host.DamageCommand;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CreatureMetricsTest {
    private final Scene scene = Scene.meadow("""
            factions: {sheep: {}, wolves: {hostile: [sheep]}}
            effects: {limp: {lasts: 1s, multiply: {speed: 0.5}}}
            archetypes:
              sheep: {faction: sheep, behavior: still, health: 2}
              wolf: {faction: wolves, behavior: hunt, on_hit: limp}
            """);

    private Map<String, Double> scrape() {
        try (var metrics = new Metrics()) {
            metrics.publish(scene.world());
            return AdminHttpClient.seriesIn(metrics.scrape().join());
        }
    }

    @Test
    void theMetricsFollowAWolfThatKillsASheepAndThenEvadesAPlayerOnATower() {
        scene.fill("stone", new Cell(0, 64, 0), new Cell(0, 71, 0));
        var ada = scene.join("ada").subscribe(2).teleport(Position.floorOf(0, 72, 0));
        var sheep = scene.spawn("sheep", at(10, 0));
        var wolf = scene.spawn("wolf", at(6, 0));

        scene.runUntil(10, () -> sheep.health() == 1);
        assertThat(scrape())
                .containsEntry("teem_goals_running{goal=\"attack\"}", 1.0)
                .containsEntry("teem_goals_running{goal=\"idle\"}", 1.0)
                .containsEntry("teem_effects_applied_total", 1.0)
                .doesNotContainEntry("teem_perception_work_total", 0.0);

        scene.runUntil(10, () -> !sheep.isAlive());
        scene.host(new DamageCommand(wolf.id(), 1, ada.id()));
        scene.runUntil(15, () -> wolf.activity().equals("evade"));
        assertThat(scrape())
                .containsEntry("teem_goals_running{goal=\"evade\"}", 1.0)
                .containsEntry("teem_goals_running{goal=\"idle\"}", 0.0)
                .containsEntry("teem_deaths_total{killer=\"wild_creature\"}", 1.0)
                .containsEntry("teem_evades_total", 1.0);
    }
}
