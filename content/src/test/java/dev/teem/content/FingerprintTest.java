package dev.teem.content;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class FingerprintTest {
    private static final String TERRAIN = """
            {hills: {height: 60, amplitude: 5, scale: 40, ground: grass, rock: stone, water: {block: stone, level: 58}},
             fills: [{block: air, from: [1, 2, 3], to: [4, 6, 7]}], models: [{file: a.vox, at: [8, 9, 10], block: grass}]}""";
    private static final String UNIVERSE = """
            {size: [90, 91], galaxies: {a: {at: [0, 1], size: [20, 21], tile: {size: [5, 6], system_size: 2, fill: 0.5}},
             b: {at: [30, 31], size: [40, 41], sectors: {near: {at: [3, 4], size: [7, 8], fill: 0.25}}}}}""";

    private static String ofTerrain(String terrain) throws ContentException {
        var files = ContentFixtures.files("spaces: {a: {terrain: " + terrain + "}}");
        files.put("a.vox", new VoxWriter().model(2, 1, 1, 0, 0, 0, 1).bytes());
        files.put("recolored.vox", new VoxWriter().model(2, 1, 1, 0, 0, 0, 9).bytes());
        files.put("moved.vox", new VoxWriter().model(2, 1, 1, 1, 0, 0, 1).bytes());
        return ContentFixtures.READER.read(files).spaces().get("a").terrain().fingerprint();
    }

    private static String ofUniverse(String universe) throws ContentException {
        return ContentFixtures.with("species: {a: {homeworld: mold}}\nuniverse: " + universe)
                .universe()
                .fingerprint();
    }

    /** Saved worlds hold these values. If this fails, every one of them would be refused. */
    @Test
    void fingerprintsNeverChange() throws Exception {
        assertThat(ofTerrain(TERRAIN) + " " + ofUniverse(UNIVERSE))
                .isEqualTo("73f6c9c27f44d7423f246abdd5fc9b4c ff025a0b212cd002eb349f2fee76f255");
    }

    @Test
    void everyNumberThatShapesTheWorldChangesItsFingerprint() throws Exception {
        var prints = new ArrayList<>(List.of(ofTerrain(TERRAIN), ofUniverse(UNIVERSE)));
        for (String changed : withEachNumberRaised(TERRAIN)) {
            prints.add(ofTerrain(changed));
        }
        for (String changed : withEachNumberRaised(UNIVERSE)) {
            prints.add(ofUniverse(changed));
        }
        prints.add(ofTerrain(TERRAIN.replace("a.vox", "moved.vox")));
        prints.add(ofTerrain(TERRAIN.replace("rock: stone", "rock: grass")));

        assertThat(prints).hasSizeGreaterThan(30).doesNotHaveDuplicates();
    }

    @Test
    void whatMovesNoBlockOrSystemLeavesItAlone() throws Exception {
        assertThat(ofTerrain(TERRAIN.replace("a.vox", "recolored.vox").replace("scale:", "biome: moor, scale:")))
                .isEqualTo(ofTerrain(TERRAIN));
        assertThat(ofUniverse(UNIVERSE.replace("galaxies:", "starter_protection: 1h, galaxies:")))
                .isEqualTo(ofUniverse(UNIVERSE));
    }

    private static List<String> withEachNumberRaised(String yaml) {
        return Pattern.compile("[0-9]+(?![0-9.])")
                .matcher(yaml)
                .results()
                .map(number -> yaml.substring(0, number.start())
                        + (Integer.parseInt(number.group()) + 1)
                        + yaml.substring(number.end()))
                .toList();
    }
}
