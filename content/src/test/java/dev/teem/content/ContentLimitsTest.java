package dev.teem.content;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.AbstractList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Reading costs what the content's size suggests, or is refused. Allocated bytes stand for the work that was done. */
class ContentLimitsTest {
    private static final int MIB = 1 << 20;

    /** The pattern once for each number below {@code count}, which takes the place of every {@code #}. */
    static String each(int count, String pattern) {
        return IntStream.range(0, count)
                .mapToObj(i -> pattern.replace("#", Integer.toString(i)))
                .collect(Collectors.joining(",\n "));
    }

    private static long bytesAllocatedBy(Runnable work) {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        work.run();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }

    /** Eight times the content may cost twelve times the work, where quadratic work would be 64 times. */
    private static void assertLinear(int size, IntFunction<Runnable> workOfSize) {
        workOfSize.apply(1).run(); // Loads the classes.
        long small = bytesAllocatedBy(workOfSize.apply(size / 8));
        assertThat(bytesAllocatedBy(workOfSize.apply(size))).isLessThan(12 * small);
    }

    static String spacesWithPlacements(int spaces) {
        var yaml = new StringBuilder(
                "spawners: {field: {shape: {region: {extent: [8, 8, 8]}}, rules: boars, max_alive: 1}}\n");
        yaml.append("spaces: {" + each(spaces, "s#: {terrain: {flat: {ground: grass}}}") + "}\nplacements: {");
        for (int i = 0; i < 10; i++) {
            yaml.append(each(spaces, "p#-" + i + ": {spawner: field, space: s#, at: [#, 64, 0]}"))
                    .append(",\n ");
        }
        return yaml.append("}").toString();
    }

    @Test
    void twoThousandSpacesWithTenPlacementsEachAreReadAndFingerprintedInLinearWork() {
        assertLinear(2000, spaces -> {
            var files = ContentFixtures.files(spacesWithPlacements(spaces));
            return () -> {
                try {
                    Content content = ContentFixtures.READER.read(files);
                    content.spaces().values().forEach(space -> space.terrain().fingerprint());
                    assertThat(content.placements()).hasSize(10 * spaces);
                } catch (ContentException e) {
                    throw new AssertionError(e);
                }
            };
        });
    }

    @Test
    void manyPlacementsOfManyPointsAreCheckedInLinearWork() {
        assertLinear(4000, count -> {
            String yaml = "spawners: {a: {shape: {points: [%s]}, rules: boars, max_alive: 1}}\nplacements: {%s}"
                    .formatted(each(count, "[#, 0, 0]"), each(count, "p#: {spawner: a, space: glade, at: [0, 64, #]}"));
            return () -> assertThat(ContentFixtures.errorsWith(yaml)).isEmpty();
        });
    }

    @Test
    void pointsThatStraddleTheTerrainStillMissIt() {
        assertThat(ContentFixtures.errorsWith("""
                spawners: {a: {shape: {points: [[0, -1, 0], [0, 257, 0]]}, rules: boars, max_alive: 1}}
                placements:
                  between: {spawner: a, space: glade, at: [0, 0, 0]}
                  lowest: {spawner: a, space: glade, at: [0, 1, 0]}
                  highest: {spawner: a, space: glade, at: [0, -1, 0]}
                """)).singleElement().asString().contains(":3:", "misses the terrain");
    }

    @Test
    void aMisspellingThatAliasesRepeatIsLookedUpOnce() {
        assertLinear(2000, count -> {
            String yaml = "archetypes: {%s}\nrules: {first: &typo {archetype: beats-0}, %s}"
                    .formatted(each(count, "beast-#: {}"), each(count, "r#: *typo"));
            return () -> assertThat(ContentFixtures.errorsWith(yaml))
                    .singleElement()
                    .asString()
                    .contains("did you mean 'beast-0'?");
        });
    }

    @Test
    void aSuggestionLooksAtABoundedNumberOfNames() {
        var looks = new AtomicInteger();
        List<String> names = new AbstractList<>() {
            @Override
            public String get(int index) {
                looks.incrementAndGet();
                return index + "x".repeat(58);
            }

            @Override
            public int size() {
                return 20_000;
            }
        };

        assertThat(NameSuggester.nearest("y".repeat(60), names)).isNull();
        assertThat(looks).hasValueBetween(100, 1000);
    }

    @Test
    void aLongTextCountsByItsLengthEachTimeAnAliasRepeatsIt() {
        String yaml =
                "world: {name: &long %s}\nblocks: {%s}".formatted("x".repeat(MIB), each(200, "b#: {solid: *long}"));

        assertThat(ContentFixtures.errorsWith(yaml)).singleElement().asString().contains("aliases expand to more than");
    }

    @Test
    void aFaultDoesNotRepeatAVeryLongName() {
        assertThat(ContentFixtures.errorsWith("""
                spawners: {a: {shape: {points: [[0, 0, 0]]}, rules: boars, max_alive: 1}}
                placements: {? %s : {spawner: a, space: glade}}
                """.formatted("x".repeat(50_000))))
                .hasSize(2)
                .allMatch(fault -> fault.length() < 2100);
    }

    @Test
    void allYamlFilesShareOneMemoryLimit() throws Exception {
        ContentReader reader = ContentFixtures.READER.withMemoryLimit(4 * MIB);
        var files = ContentFixtures.files("archetypes: {" + each(4000, "a#: {}") + "}");
        assertThat(reader.read(files).archetypes()).hasSize(4001);

        files.put("second.yaml", ("archetypes: {" + each(4000, "b#: {}") + "}").getBytes(UTF_8));

        assertThatThrownBy(() -> reader.read(files))
                .hasMessageStartingWith("second.yaml:1:1: the file takes the content past the limit of 4 MiB")
                .hasMessageEndingWith("raise -Xmx");
    }

    private static Map<String, byte[]> heightmaps(int count) throws Exception {
        var files = ContentFixtures.files(
                "spaces: {" + each(count, "s#: {terrain: {heightmap: {file: h.png, height: #, ground: grass}}}") + "}");
        files.put("h.png", HeightmapTest.gray(1024, 1024));
        return files;
    }

    @Test
    void decodedTerrainCountsTowardsTheMemoryLimitAndTwiceInAReload() throws Exception {
        ContentReader reader = ContentFixtures.READER.withMemoryLimit(16 * MIB);
        Content small = reader.read(heightmaps(2));
        Content large = reader.read(heightmaps(8));

        assertThat(reader.forReloadOf(small).read(heightmaps(2))).isEqualTo(small);
        assertThatThrownBy(() -> reader.forReloadOf(large).read(heightmaps(8))).hasMessageContaining("raise -Xmx");
        assertThatThrownBy(() -> reader.read(heightmaps(50)))
                .hasMessageContaining("'h.png' takes the content past the limit of 16 MiB")
                .hasMessageNotContaining("\n");
    }

    @Test
    void aDamagedFileIsDecodedOnceHoweverOftenItIsPlaced() {
        byte[] damaged = new VoxWriter().model(1, 1, 1).group(0, 0).bytes();
        Map<Integer, Long> allocated = new HashMap<>();
        for (int uses : List.of(1, 1, 101)) {
            var files = ContentFixtures.files(
                    "spaces: {a: {terrain: {models: [" + each(uses, "{file: m, at: [#, 0, 0]}") + "]}}}");
            files.put("m", damaged);
            allocated.put(
                    uses,
                    bytesAllocatedBy(
                            () -> assertThat(ContentFixtures.errorsIn(files)).hasSize(uses)));
        }

        // One decoding goes 256 levels deep, and allocates well over 30,000 bytes on the way.
        assertThat((allocated.get(101) - allocated.get(1)) / 100).isLessThan(30_000);
    }

    @Test
    void decodingOneFileForEndlessMappingsIsRefused() {
        var files = ContentFixtures.files("blocks: {%s}\nspaces: {a: {terrain: {models: [%s]}}}"
                .formatted(each(300, "b#: {}"), each(300, "{file: m, at: [0, 0, 0], block: b#}")));
        files.put(
                "m",
                new VoxWriter()
                        .model(1, 1, 1, 0, 0, 0, 1)
                        .chunk("NOTE", (Object) new byte[4 * MIB])
                        .bytes());

        assertThat(ContentFixtures.errorsIn(files))
                .singleElement()
                .asString()
                .contains("'m' takes the decoding", "4000000000 steps");
    }

    @Test
    void decodedTerrainHasAFixedLimitWhateverTheHeap() {
        // One voxel in each brick of 16 cells a side, so that the model takes 16 MiB.
        int[] voxels = IntStream.range(0, 4096)
                .flatMap(i -> IntStream.of(i % 16 * 16, i / 16 % 16 * 16, i / 256 * 16, 1))
                .toArray();
        var files = ContentFixtures.files("blocks: {%s}\nspaces: {a: {terrain: {models: [%s]}}}"
                .formatted(each(8, "b#: {}"), each(8, "{file: m, at: [0, 0, 0], block: b#}")));
        files.put("m", new VoxWriter().model(256, 256, 256, voxels).bytes());

        assertThatThrownBy(
                        () -> ContentFixtures.READER.withMemoryLimit(1024 * MIB).read(files))
                .hasMessageEndingWith("decoded terrain files past the limit of 128 MiB");
    }

    private static List<String> faultsOfTerrain(String key, String items) {
        return ContentFixtures.errorsWith("spaces: {a: {terrain: {" + key + ": [" + items + "]}}}");
    }

    @Test
    void fillsAreBoundedWhereTheyOverlapAndNotWhereTheyLieApart() {
        String west = "{block: stone, from: [-16, 0, 0], to: [-1, 255, 99]}";
        String east = "{block: stone, from: [0, 0, 0], to: [15, 255, 99]}";
        String south = "{block: stone, from: [-99, 0, 112], to: [99, 255, 127]}";
        String atTheLimit = String.join(", ", each(128, west), each(128, east), each(128, south));

        assertThat(faultsOfTerrain("fills", atTheLimit)).isEmpty();
        assertThat(faultsOfTerrain("fills", atTheLimit + ", {block: air, from: [-3, 9, 50], to: [-3, 9, 50]}"))
                .singleElement()
                .asString()
                .contains("limit of 8388608 cells into one column");
    }

    @Test
    void theBoxesOfOneSpaceAreBounded() {
        String biome = "{biome: moor, from: [#, 0, 0], to: [#, 9, 9]}";
        String fill = "{block: stone, from: [#, 0, 0], to: [#, 0, 0]}";

        assertThat(faultsOfTerrain("biomes", each(4096, biome))).isEmpty();
        assertThat(faultsOfTerrain("biomes", each(4097, biome)))
                .singleElement()
                .asString()
                .contains("limit of 4096 boxes");
        assertThat(faultsOfTerrain("fills", each(100_001, fill)))
                .singleElement()
                .asString()
                .contains("limit of 100000 fills");
    }
}
