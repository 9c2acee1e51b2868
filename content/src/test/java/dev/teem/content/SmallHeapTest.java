package dev.teem.content;

import static dev.teem.content.ContentLimitsTest.each;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads content at its limits in a JVM with the server's collector and a heap of 256 MiB. */
@Tag("long")
class SmallHeapTest {
    @TempDir
    Path root;

    private final Map<String, String> expected = new TreeMap<>();

    /** Starts and then reloads each world, and prints what came of it. */
    static final class Reader {
        public static void main(String[] folders) {
            for (String folder : folders) {
                System.out.println(Path.of(folder).getFileName() + " " + outcome(Path.of(folder)));
            }
        }

        private static String outcome(Path folder) {
            String step = "start";
            try {
                Content content = ContentFixtures.READER.read(folder);
                step = "reload";
                return ContentFixtures.READER.forReloadOf(content).read(folder).equals(content)
                        ? "reloaded"
                        : "differs";
            } catch (ContentException e) {
                return e.getMessage().endsWith("raise -Xmx")
                        ? step + " refused"
                        : e.errors().get(0).message();
            }
        }
    }

    private Path world(String name, String yaml, String outcome) throws IOException {
        Path folder = Files.createDirectory(root.resolve(name));
        Files.writeString(folder.resolve("base.yaml"), ContentFixtures.BASE);
        Files.writeString(folder.resolve("more.yaml"), yaml);
        expected.put(name, outcome);
        return folder;
    }

    private void model(String name, byte[] file, String outcome) throws IOException {
        String yaml = "spaces: {a: {terrain: {models: [{file: m, at: [0, 0, 0], block: stone}]}}}";
        Files.write(world(name, yaml, outcome).resolve("m"), file);
    }

    private void heightmaps(int count, byte[] png, String outcome) throws IOException {
        String yaml =
                "spaces: {" + each(count, "s#: {terrain: {heightmap: {file: h, height: #, ground: grass}}}") + "}";
        Files.write(world("heightmaps-" + count, yaml, outcome).resolve("h"), png);
    }

    private static String sectors(int count) {
        return "species: {a: {homeworld: mold}}\nuniverse: {size: [999999, 9], galaxies: {g: {at: [0, 0],"
                + " size: [999999, 9], sectors: {" + each(count, "s#: {at: [#, 0], size: [1, 1]}") + "}}}}";
    }

    private static byte[] crowdedScene() {
        Object[] children = IntStream.range(0, 499_000).mapToObj(i -> 1).toArray();
        return new VoxWriter()
                .model(1, 1, 1, 0, 0, 0, 1)
                .group(0, children)
                .shape(1, 0)
                .bytes();
    }

    @Test
    void contentAtItsLimitsIsReadOrRefusedWithoutRunningOutOfMemory() throws Exception {
        world("placements", ContentLimitsTest.spacesWithPlacements(2000), "reloaded");
        world("archetypes", "archetypes: {" + each(200_000, "a#: ") + "}", "reloaded");
        world("more-archetypes", "archetypes: {" + each(950_000, "a#: ") + "}", "start refused");
        world("spaces", "spaces: {" + each(120_000, "s#: ") + "}", "reloaded");
        world("sectors", sectors(55_000), "reload refused");
        world(
                "aliases",
                "archetypes: {a: &a {drops: [" + each(99, "{item: a}") + "]}, " + each(3300, "a#: *a") + "}",
                "reloaded");
        world("long-line", "#".repeat(9 << 20), "reloaded");
        world("longest-line", "#".repeat(16 << 20), "start refused");
        heightmaps(1, HeightmapTest.deepColor(4097, 4097), "reloaded");
        heightmaps(6, HeightmapTest.gray(4097, 4097), "reload refused");
        heightmaps(9, HeightmapTest.gray(4097, 4097), "start refused");
        model("scene", crowdedScene(), "reloaded");
        model("schematic", ModelFilesTest.airSchematic(512, 255, 512), "reload refused");
        model("tags", ModelFilesTest.emptyCompounds(8_000_000), "start refused");

        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:NewRatio=1",
                "-XX:SurvivorRatio=6",
                "-cp",
                System.getProperty("java.class.path"),
                Reader.class.getName()));
        expected.keySet().forEach(name -> command.add(root.resolve(name).toString()));
        Process reader = new ProcessBuilder(command).redirectErrorStream(true).start();

        assertThat(new String(reader.getInputStream().readAllBytes(), UTF_8).lines())
                .containsExactlyElementsOf(expected.entrySet().stream()
                        .map(world -> world.getKey() + " " + world.getValue())
                        .toList());
    }
}
