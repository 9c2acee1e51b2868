package dev.teem.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckHintsTest {
    @Test
    void checkNamesTheKeysThatDoNothingAndNoOthers(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("world.yaml"), """
                spaces: {meadow: {}, island: {template: true}}
                species: {islander: {homeworld: island}}
                categories: {animal: {}}
                behaviors:
                  patient: [{do: attack, targets: attackers, needs_sight: false}, {do: idle}]
                archetypes:
                  boar: {category: animal, variants: [{name: brown}, {name: white}]}
                  hare: {behavior: hunt, variants: [{name: white, chance: 0.1}, {name: brown}]}
                  ox: {behavior: patient}
                rules: {boars: {archetype: boar}}
                spawners:
                  quick: &quick
                    {shape: {around_players: {}}, rules: [boars], max_alive: 1, respawn_delay: 0, crowd_scaling: {players: 4}}
                  slow: {<<: *quick, respawn_delay: 1m}
                placements:
                  pinned: {spawner: slow, space: meadow, at: [9, 64, 9]}
                  loose: {spawner: slow, space: meadow}
                """);

        assertThat(CliResult.of("check", folder).succeeded().lines().skip(1))
                .containsExactly(
                        "Hint: archetype 'ox' has 'needs_sight: false', but with 'targets: attackers' it looks for no enemies.",
                        "Hint: archetype 'boar' never gets to its variant 'white', since 'brown' above it is always taken.",
                        "Hint: spawner 'quick' has 'crowd_scaling', but no 'respawn_delay' to shorten.",
                        "Hint: the 'at' of placement 'pinned' does nothing, since spawner 'slow' is around_players.",
                        "Hint: 'species' does nothing without a 'universe'.");
    }
}
