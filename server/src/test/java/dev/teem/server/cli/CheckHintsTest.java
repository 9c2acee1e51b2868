package dev.teem.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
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

        assertThat(hintsFor(folder))
                .containsExactly(
                        "Hint: archetype 'ox' has 'needs_sight: false', but with 'targets: attackers' it looks for no enemies.",
                        "Hint: archetype 'boar' never gets to its variant 'white', since 'brown' above it is always taken.",
                        "Hint: spawner 'quick' has 'crowd_scaling', but no 'respawn_delay' to shorten.",
                        "Hint: the 'at' of placement 'pinned' does nothing, since spawner 'slow' is around_players.",
                        "Hint: 'species' does nothing without a 'universe'.");
    }

    @Test
    void checkNamesTheKeysOfBlocksAndEffectsThatDoNothing(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("floor.obj"), """
                v -9 0 -9
                v -9 0 9
                v 9 0 9
                v 9 0 -9
                f 1 2 3 4
                """);
        Files.writeString(folder.resolve("world.yaml"), """
                world: {players: {build: true}}
                blocks: {stone: {item: stone}, fence: {walkable: false}, fog: {solid: false, walkable: false}}
                spaces: {hall: {terrain: {mesh: {file: floor.obj, block: stone}}}}
                effects:
                  sting: {lasts: 0.5s, damage: 3}
                  bite: {lasts: 1s, damage: 3}
                  stumble: {lasts: 0.5s, multiply: {speed: 0}}
                """);
        String fog = "Hint: 'walkable: false' does nothing on block 'fog', which is not solid.";
        String sting =
                "Hint: effect 'sting' ends before its first dose of 'damage', since 'lasts' is shorter than 'every'.";

        assertThat(hintsFor(folder))
                .containsExactly(
                        "Hint: 'build: true' does nothing, since every space is a mesh.",
                        fog,
                        "Hint: the 'item' of block 'stone' does nothing, since players may build nowhere.",
                        sting);

        Files.writeString(folder.resolve("voxels.yaml"), "spaces: {meadow: {}}");

        assertThat(hintsFor(folder)).containsExactly(fog, sting);
    }

    private static Stream<String> hintsFor(Path folder) {
        return CliResult.of("check", folder).succeeded().lines().filter(line -> line.startsWith("Hint"));
    }
}
