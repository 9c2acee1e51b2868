package dev.teem.content;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContentReaderTest {
    @Test
    void aSpawnerTakesItsDefaultsFromItsShapeAndCategory() throws Exception {
        Content content = ContentFixtures.with("""
                world: {tick_rate: 10}
                spawners:
                  field: {shape: {region: {extent: [24, 8, 30]}}, rules: [boars], max_alive: 12}
                  camp: {policy: persistent, shape: {points: [[0, 0, 0]]}, rules: boars, max_alive: 1}
                placements: {east: {spawner: field, space: mold, at: [50, 64, 0]}}
                """);

        var field = new SpawnerDefinition(
                "field",
                true,
                SpawnerDefinition.Policy.AMBIENT,
                new SpawnerDefinition.Region(new Cell(24, 8, 30)),
                List.of(content.rules().get("boars")),
                12,
                10,
                4,
                Range.of(300),
                new SpawnDistance(16, 128),
                30,
                null);
        assertThat(content.placements().values())
                .containsExactly(new Placement("east", field, "mold", new Cell(50, 64, 0)));
        assertThat(content.spawners().get("camp").distance().max()).isInfinite();
        assertThat(content.spawners().get("camp").leash()).isInfinite();
    }

    @Test
    void keysThatAreLeftOutHaveTheirDefaults() throws Exception {
        Content content = ContentFixtures.with("""
                archetypes: {clerk: {behavior: commute, drops: [{item: pen}]}}
                directors: {raid: {space: glade, rules: [boars], max_alive: 5}}
                buildings: {inn: {space: mold, door: [1, 64, 2]}}
                species: {yeti: {homeworld: mold}}
                """);

        var players = new PlayerSettings(8, false, 20, 4, 4, 10, false, false, null, 256, 60, 20);
        assertThat(content.world())
                .isEqualTo(new WorldSettings(
                        "Teem",
                        0,
                        20,
                        24_000,
                        new WorldSettings.Start("glade", null),
                        players,
                        new Budgets(4096, 4096, 20_000, 50_000, 20_000, 20_000)));
        assertThat(content.spaces().get("mold").population())
                .isEqualTo(new SpaceDefinition.Population(2000, 1000, 16, 250_000));
        assertThat(content.categories().values())
                .containsExactly(new Category(
                        "animal", Integer.MAX_VALUE, Integer.MAX_VALUE, new Category.Despawn(32, 128, 600, 0.025)));
        var pen = new LootEntry(List.of(new LootEntry.Choice("pen", Range.of(1), 1)), 1, 6000);
        assertThat(content.archetypes().get("clerk"))
                .isEqualTo(new Archetype(
                        "clerk",
                        null,
                        1,
                        1,
                        new VariantTraits(10, 1, 0, 2, List.of(pen), new TreeMap<>()),
                        16,
                        content.behaviors().get("commute"),
                        new Range(20, 100),
                        16,
                        1,
                        null,
                        content.behaviors().get("fetch"),
                        100,
                        List.of(),
                        new CombatSettings(Faction.NONE, 0, 2, 20, null, 0, true),
                        new MovementSettings(MovementSettings.Mode.WALK, new Range(3, 12), false, Set.of())));
        assertThat(content.directors().values())
                .containsExactly(new DirectorDefinition(
                        "raid",
                        "glade",
                        List.of(content.rules().get("boars")),
                        5,
                        new Range(10, 30),
                        new Range(1800, 3600),
                        new SpawnDistance(24, 64),
                        0.9,
                        new Range(60, 100),
                        new Range(600, 900),
                        600));
        assertThat(content.buildings().values())
                .containsExactly(
                        new BuildingDefinition("inn", "mold", new Cell(1, 64, 2), null, 512, 0, Integer.MAX_VALUE));
        assertThat(content.defaultSpecies()).isEqualTo(new Species("yeti", "mold", true));
    }

    @Test
    void zeroMeansZeroAndNotUnset() throws Exception {
        Content content = ContentFixtures.with("""
                world: {day_length: 0}
                categories: {none: {cap: 0}}
                rules: {never: {archetype: boar, weight: 0, herd: 9}}
                spawners:
                  idle: {shape: {around_players: {}}, rules: [boars], max_alive: 0, distance: {min: 0}}
                  few: {shape: {around_players: {}}, rules: [boars, never], max_alive: 2}
                """);

        assertThat(content.world().dayLengthTicks()).isZero();
        assertThat(content.categories().get("none").cap()).isZero();
        assertThat(content.rules().get("never").weight()).isZero();
        assertThat(content.spawners().get("idle").maxAlive()).isZero();
        assertThat(content.spawners().get("idle").distance().min()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            80      | 80
            "80"    | 80
            4s      | 80
            4 s     | 80
            4S      | 80
            0.5s    | 10
            .5m     | 600
            2h      | 144000
            1d      | 1728000
            250ms   | 5
            0.001s  | 1
            1_000   | 1000
            010     | 10
            """)
    void aTimeMayBeSpelledManyWays(String time, int ticks) throws Exception {
        assertThat(ContentFixtures.with("world:\n  day_length: " + time).world().dayLengthTicks())
                .isEqualTo(ticks);
    }

    @Test
    void theKeyDecidesWhetherAWordIsANameOrAValue() throws Exception {
        Content content = ContentFixtures.with("""
                world: {name: 1.10, players: {fly: yes, pvp: No, health: "30", pet: no}}
                archetypes: {no: {}, 007: {}, null: {}}
                """);

        assertThat(content.archetypes()).containsOnlyKeys("007", "boar", "no", "null");
        assertThat(content.world().name()).isEqualTo("1.10");
        assertThat(content.world().players())
                .isEqualTo(new PlayerSettings(
                        8,
                        true,
                        30,
                        4,
                        4,
                        10,
                        false,
                        false,
                        content.archetypes().get("no"),
                        256,
                        60,
                        20));
    }

    @Test
    void encodingsAndLineEndsChangeNothing() throws Exception {
        String clean = "world:\n  name: Bj\u00f6rk \ud83c\udf32\n  seed: 5\n";
        Content expected = ContentFixtures.with(clean);

        for (String end : List.of("\n", "\r\n", "\r")) {
            for (Charset charset : List.of(UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
                var files = ContentFixtures.files("");
                files.put("more.yaml", ("\uFEFF" + clean.replace("\n", end)).getBytes(charset));
                assertThat(ContentFixtures.READER.read(files)).isEqualTo(expected);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\n", "# nothing yet", "---\n", "rules:\nspawners: {}\n", "format: 1"})
    void anEmptyFileAddsNothing(String empty) throws Exception {
        assertThat(ContentFixtures.with(empty)).isEqualTo(ContentFixtures.READER.readYaml(ContentFixtures.BASE));
    }

    @ParameterizedTest
    @ValueSource(strings = {"#", "# "})
    void aTwoPartCharacterMayStraddleTheParsersBuffers(String comment) throws Exception {
        assertThat(ContentFixtures.with(comment + "\ud83c\udf32".repeat(3000) + "\nworld: {seed: 5}")
                        .world()
                        .seed())
                .isEqualTo(5);
    }

    @Test
    void anchorsMergesAndSeveralDocumentsWork() throws Exception {
        Content content = ContentFixtures.with("""
                archetypes:
                  wolf: &wolf {health: 30, speed: 5}
                  pup: {speed: 3, <<: *wolf}
                ---
                world: {seed: -9223372036854775808}
                """);

        assertThat(content.archetypes().get("pup").health()).isEqualTo(30);
        assertThat(content.archetypes().get("pup").traits().speed()).isEqualTo(3);
        assertThat(content.world().seed()).isEqualTo(Long.MIN_VALUE);
    }

    @Test
    void aTiledGalaxyOfQuadrillionsOfSectorsIsReadWithoutVisitingThem() throws Exception {
        Content content = ContentFixtures.with("""
                species: {yeti: {homeworld: mold}}
                universe:
                  size: [100000000, 100000000]
                  galaxies:
                    vast: {at: [0, 0], size: [100000000, 90000000], tile: {size: [1, 1]}}
                    rim: {at: [7, 90000000], size: [9, 9], sectors: {near: {at: [1, 2], size: [3, 4]}}}
                """);

        var near = new UniverseDefinition.Sector("near", new UniverseDefinition.Footprint(8, 90_000_002, 3, 4), 1, 1);
        assertThat(content.universe().galaxies())
                .extracting(UniverseDefinition.Galaxy::layout)
                .containsExactly(
                        new UniverseDefinition.Listed(List.of(near)), new UniverseDefinition.Tiled(1, 1, 1, 1));
        assertThat(content.universe().ring()).isEqualTo(new UniverseDefinition.Ring(3, new BigDecimal("0.1"), 8));
    }
}
