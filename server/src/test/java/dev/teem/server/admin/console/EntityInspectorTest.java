package dev.teem.server.admin.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.Scene;
import org.junit.jupiter.api.Test;

class EntityInspectorTest {
    private final Scene scene = Scene.meadow("""
  archetypes:
    owl: {category: animal, behavior: still}
  rules:
    owls: {archetype: owl}
  spawners:
    perch: {policy: persistent, shape: {points: [[0, 0, 0]]}, rules: [owls], max_alive: 1}
  placements:
    perch: {spawner: perch, space: meadow, at: [30, 64, 0]}
  """);

    private long spawnOwl() {
        scene.join("ada").subscribe(1).look(-90);
        scene.runUntil(10, () -> !scene.living("owl").isEmpty());
        return scene.living("owl").get(0).id();
    }

    @Test
    void aCreatureFromTheDiskHasNoOriginButKeepsItsSpawner() {
        long owl = spawnOwl();
        assertThat(new EntityInspector(scene.world(), owl).origin()).isNotNull();

        scene.restart().runTicks(1);

        assertThat(new EntityInspector(scene.world(), owl).origin()).isNull();
        assertThat(new EntityInspector(scene.world(), owl).why()).contains("made by perch");
    }

    @Test
    void aNameThatBeginsWithAVowelTakesAn() {
        long owl = spawnOwl();
        scene.kill(scene.entity(owl));

        assertThat(new EntityInspector(scene.world(), owl).why()).startsWith("the corpse of an owl");
        assertThat(scene.spawner("perch").spawnLog().trace().entries())
                .anyMatch(entry -> entry.decision().describe().startsWith("made an owl after 0 ticks"));
    }
}
