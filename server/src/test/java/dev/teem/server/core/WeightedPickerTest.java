package dev.teem.server.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.teem.server.core.entity.VanishCause;
import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class WeightedPickerTest {
    private static final int DRAWS = 100_000;

    /** Each turn of this spawner is one draw of a rule and one herd, which is removed at once. */
    @Test
    void ruleWeightsAndHerdSizesMatchTheirDistributions() {
        var spawners = new StringBuilder();
        for (int i = 0; i < 20; i++) {
            spawners.append("  p%d: {spawner: lottery, space: meadow, at: [0, 64, -40]}\n".formatted(i));
        }
        var scene = Scene.of(
                Scene.MEADOW.replace("ground: grass}}", "ground: grass}}, population: {spawns_per_tick: 999}"),
                """
                rules:
                  never: {archetype: ghoul, weight: 0}
                  common: {archetype: post, weight: 3, herd: {min: 1, max: 3}}
                  rare: {archetype: boar, weight: 1}
                spawners:
                  lottery: {shape: {region: {extent: [12, 0, 12]}}, rules: [never, common, rare], max_alive: 9, catch_up_max: 1, cadence: 1}
                placements:
                """ + spawners);
        SpawnerWorldBuilder.joinAndSubscribe(scene, "ada");
        scene.runSeconds(1);
        var tick = new Tick(scene.world(), phase -> {});
        var herds = new TreeMap<String, Integer>();

        for (int i = 0; i < DRAWS / 20; i++) {
            scene.living("post").forEach(creature -> scene.space().lifecycle().remove(creature, VanishCause.REMOVED));
            scene.living("boar").forEach(creature -> scene.space().lifecycle().remove(creature, VanishCause.REMOVED));
            tick.run(List.of());
            for (var spawner : scene.systems().population().spawners().all()) {
                herds.merge(spawner.creatures().get(0).type() + " " + spawner.alive(), 1, Integer::sum);
            }
        }

        // Four standard deviations of a share of one in four.
        assertThat(herds).containsOnlyKeys("boar 1", "post 1", "post 2", "post 3");
        assertThat(herds.values()).allSatisfy(count -> assertThat(count).isCloseTo(DRAWS / 4, within(550)));
    }
}
