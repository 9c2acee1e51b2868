package dev.teem.content;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContentErrorsTest {
    private static final String SPECIES = "species: {yeti: {homeworld: mold}}\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            wrold: {}                                         | 1:1: unknown section 'wrold'; did you mean 'world'?
            rules: {a: {archtype: boar}}                      | 1:13: unknown key 'archtype'; did you mean 'archetype'?
            rules: {a: {archetype: baor}}                     | 1:24: unknown archetype 'baor'; did you mean 'boar'?
            rules: {a: {}}                                    | 1:9: 'a' needs 'archetype'
            rules: {boars: {archetype: boar}}                 | 1:9: 'boars' is defined twice; first at base.yaml:7:9
            world: {seed: 1, seed: 2}                         | 1:18: 'seed' is defined twice; first at more.yaml:1:9
            world: {day_length: 4x}                           | 1:21: 'day_length' must be a whole number of ticks, or
            world: {day_length: 0.5}                          | 1:21: 'day_length' must be a whole number of ticks, or
            world: {day_length: -0.001s}                      | 1:21: 'day_length' must be a time from 0
            world: {day_length: 99999999h}                    | 1:21: 'day_length' must be a time from 0
            world: {tick_rate: 0}                             | 1:20: 'tick_rate' must be a whole number from 1 to 1000
            world: {seed: 9223372036854775808}                | 1:15: 'seed' must be a whole number
            world: {seed: }                                   | 1:9: 'seed' must be a whole number
            world: {players: {speed: .nan}}                   | 1:26: 'speed' must be a number
            world: {players: {speed: 1e999999999}}            | 1:26: 'speed' must be a number
            world: {players: {fly: maybe}}                    | 1:24: 'fly' must be true or false, not 'maybe'
            world: {start: {space: mold}}                     | 1:24: players cannot start in 'mold'
            world: {start: {space: glade, at: [4000001, 0, 0]}} | 1:36: 'at' must be a whole number from -4000000
            world: {start: {space: glade, at: [1, 2]}}        | 1:35: 'at' must be 3 numbers
            world: !!java.net.URL x                           | 1:8: the tag
            world: &a {name: *a}                              | 1:18: the alias 'a' names no anchor
            world: [1]                                        | 1:8: 'world' must be a mapping
            just words                                        | 1:1: a file must be a mapping of sections
            format: 2                                         | 1:9: format 2 is newer
            spaces: {home-7: {terrain: {host: {}}}}           | 1:10: names like 'home-7' are kept for players' homeworlds
            blocks: {air: {}}                                 | 1:10: 'air' is built in
            blocks: {two words: {}}                           | 1:10: a name is 1 to 64 ASCII letters
            blocks: {a: {color: red}}                         | 1:21: 'color' must be a color in quotes
            archetypes: {a: {behavior: wonder}}               | 1:28: unknown behavior 'wonder'; did you mean 'wander'?
            archetypes: {a: {rest: {min: 5s, max: 1s}}}       | 1:30: the min of 'rest' is above its max
            categories: {a: {despawn: {near: 200}}}           | 1:34: near (200) is beyond far (128)
            spaces: {a: {terrain: {host: {}, flat: {ground: grass}}}} | 1:30: 'flat' and 'host' exclude each other
            rules: {a: {archetype: boar, conditions: {biome: marhs}}} | 1:50: unknown biome 'marhs'; did you mean 'marsh'?
            species: {a: {homeworld: mould}}                  | 1:26: unknown space 'mould'; did you mean 'mold'?
            species: {a: {homeworld: glade}}                  | 1:26: a homeworld is made from a template
            species: {a: {homeworld: mold}, b: {homeworld: mold}} | 1:1: one of several species needs 'default: true'
            buildings: {a: {space: glade, door: [0, 1, 0], residents: {archetype: boar}}} | 1:71: residents need
            """)
    void aFaultNamesItsPlaceAndCause(String yaml, String fault) {
        assertThat(ContentFixtures.errorsWith(yaml)).singleElement().asString().startsWith("more.yaml:" + fault);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            rules: [herd], max_alive: 3                        | a herd of at least 4, which exceeds max_alive 3
            rules: [never], max_alive: 3                       | weights of these rules are all zero
            rules: [], max_alive: 3                            | must list at least one
            rules: [boars, boars], max_alive: 3                | lists this twice
            rules: [boars], max_alive: 3, distance: {min: 200} | distance.min (200) is above distance.max (128 by default)
            rules: [boars], max_alive: 3, distance: {min: 9, max: 8} | the min of 'distance' is above its max
            rules: [boars], max_alive: 3, policy: persistent   | needs a 'distance' with a 'max'
            """)
    void aSpawnerThatCanNeverWorkIsRefused(String keys, String cause) {
        var faults = ContentFixtures.errorsWith("""
                rules: {herd: {archetype: boar, herd: {min: 4, max: 6}}, never: {archetype: boar, weight: 0}}
                spawners: {a: {shape: {around_players: {}}, %s}}
                """.formatted(keys));

        assertThat(faults).singleElement().asString().startsWith("more.yaml:2:").contains(cause);
    }

    @Test
    void aPlacementMustPutItsShapeInTheWorld() {
        var faults = ContentFixtures.errorsWith("""
                spawners: {a: {shape: {region: {extent: [8, 8, 8]}}, rules: [boars], max_alive: 1}}
                placements:
                  nowhere: {spawner: a, space: glade}
                  aloft: {spawner: a, space: glade, at: [0, 300, 0]}
                  edge: {spawner: a, space: glade, at: [-3999999, 64, 0]}
                  low: {spawner: a, space: glade, at: [0, -4, 0]}
                """);

        assertThat(faults)
                .satisfiesExactly(
                        fault -> assertThat(fault).contains(":3:", "needs 'at'"),
                        fault -> assertThat(fault).contains(":4:", "misses the terrain"),
                        fault -> assertThat(fault).contains(":5:", "reaches beyond"));
    }

    @Test
    void everyFaultIsReportedOnceAndNotAgainWhereItsDefinitionIsUsed() {
        var faults = ContentFixtures.errorsWith("""
                archetypes:
                  wolf:
                    categroy: animal
                    health: lots
                    drops: [{item: fur, chance: 2}, {count: 1}]
                  cat: {}
                rules:
                  wolves: {archetype: wolf}
                  cats: {archetype: cat}
                spawners: {den: {shape: {around_players: {}}, rules: [wolves], max_alive: -1}}
                """);

        assertThat(faults).map(fault -> fault.split(":", -1)[1]).containsExactly("3", "4", "5", "5", "9", "10");
    }

    @Test
    void aFileThatDoesNotParseIsNotBlamedOnThoseThatUseItsNames() {
        var files = ContentFixtures.files("rules: {wolves: {archetype: wolf}}");
        files.put("wolf.yaml", "archetypes:\n\twolf: {category: animal}".getBytes(UTF_8));

        assertThat(ContentFixtures.errorsIn(files))
                .containsExactly("wolf.yaml:2:1: a tab in the indentation; YAML indents with spaces");
    }

    @Test
    void aWrongEncodingIsNamedWithItsPlace() {
        assertThat(ContentFixtures.errorsIn(
                        Map.of("a.yaml", "world:\n  name: Bj\u00f6rk".getBytes(StandardCharsets.ISO_8859_1))))
                .containsExactly("a.yaml:2:11: not valid UTF-8; save the file as UTF-8");
        assertThat(ContentFixtures.errorsIn(Map.of("a.yaml", "world:".getBytes(StandardCharsets.UTF_16LE))))
                .singleElement()
                .asString()
                .contains("a.yaml:1:2", "UTF-16 with a BOM");
    }

    @Test
    void aPastedNoBreakSpaceIsPointedOut() {
        assertThat(ContentFixtures.errorsWith("format:\u00A01\n\nworld:\n  seed: 1"))
                .singleElement()
                .asString()
                .contains("line 1 has a no-break space");
    }

    @Test
    void aFaultStaysOnOneLineWhateverTheContentSays() {
        assertThat(ContentFixtures.errorsWith("\"a\\nb\\e\": 1"))
                .singleElement()
                .asString()
                .doesNotContain("\n", "\033");
    }

    @Test
    void aWorldNeedsSomewhereToStart() {
        assertThat(ContentFixtures.errorsIn(Map.of("a.yaml", new byte[0])))
                .singleElement()
                .asString()
                .contains("somewhere to start");
        assertThat(ContentFixtures.errorsIn(Map.of()))
                .singleElement()
                .asString()
                .contains("no .yaml or .yml file");
    }

    @Test
    void sizeNestingAndAliasesAreBounded() {
        var laughs = new StringBuilder("a0: &a0 [x, x]\n");
        for (int i = 1; i < 28; i++) {
            laughs.append("a%d: &a%d [*a%d, *a%d, *a%d]\n".formatted(i, i, i - 1, i - 1, i - 1));
        }
        String deepByAlias =
                "a: &a " + "[".repeat(20) + "]".repeat(20) + "\nb: " + "[".repeat(20) + "*a" + "]".repeat(20);

        assertThat(ContentFixtures.errorsWith(laughs.toString()))
                .singleElement()
                .asString()
                .contains("aliases expand");
        assertThat(ContentFixtures.errorsWith("[".repeat(100_000)))
                .singleElement()
                .asString()
                .contains("1:33", "nesting");
        assertThat(ContentFixtures.errorsWith(deepByAlias))
                .singleElement()
                .asString()
                .contains("nesting");
        assertThat(ContentFixtures.errorsWith("#".repeat((16 << 20) + 1)))
                .singleElement()
                .asString()
                .contains("16 MiB");
        assertThat(ContentFixtures.errorsWith("#".repeat(16 << 20))).isEmpty();
    }

    @Test
    void aUniverseMustHoldItsChildrenApart() {
        var faults = ContentFixtures.errorsWith(SPECIES + """
                universe:
                  size: [100, 100]
                  galaxies:
                    a: {at: [0, 0], size: [50, 50], tile: {size: [5, 5]}}
                    b: {at: [49, 49], size: [10, 10], tile: {size: [5, 5]}}
                    c: {at: [95, 0], size: [6, 5], sectors: {out: {at: [1, 1], size: [2, 5]}}}
                """);

        assertThat(faults)
                .containsExactly(
                        "more.yaml:6:5: galaxy 'b' overlaps 'a' at more.yaml:5:5",
                        "more.yaml:7:5: galaxy 'c' reaches outside the universe, which is 100 by 100",
                        "more.yaml:7:46: sector 'out' reaches outside galaxy 'c', which is 6 by 5");
    }

    @Test
    void overlapsAreFoundJustWhenSomePairOverlaps() {
        var random = new Random(1);
        for (int round = 0; round < 300; round++) {
            var yaml = new StringBuilder(SPECIES + "universe:\n  size: [20, 20]\n  galaxies:\n");
            var taken = new HashSet<Integer>();
            boolean overlap = false;
            for (int i = 0; i < 5; i++) {
                int[] n = random.ints(4, 0, 12).toArray();
                int width = 1 + n[2] / 3;
                int height = 1 + n[3] / 3;
                yaml.append("    g%d: {at: [%d, %d], size: [%d, %d], tile: {size: [1, 1]}}\n"
                        .formatted(i, n[0], n[1], width, height));
                for (int cell = 0; cell < width * height; cell++) {
                    overlap |= !taken.add((n[0] + cell % width) * 100 + n[1] + cell / width);
                }
            }
            assertThat(!ContentFixtures.errorsWith(yaml.toString()).isEmpty())
                    .as(yaml.toString())
                    .isEqualTo(overlap);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tile: {size: [5, 5], fill: 0}",
                "tile: {size: [5, 9], system_size: 6}",
                "tile: {size: [20, 20], system_size: 10}",
                "sectors: {}"
            })
    void aUniverseNeedsASystem(String layout) {
        var faults = ContentFixtures.errorsWith(
                SPECIES + "universe: {size: [9, 9], galaxies: {a: {at: [0, 0], size: [9, 9], " + layout + "}}}");

        assertThat(faults).singleElement().asString().startsWith("more.yaml:2:1: the universe has no system");
    }

    @Test
    void mangledContentGivesFaultsAndNeverAnotherException() throws Exception {
        List<String> scraps = List.of(
                "",
                "-1",
                "0",
                "1e99",
                "[]",
                "{}",
                "~",
                "x",
                "[[1]]",
                "{min: 2}",
                "*a",
                "\"\\U9",
                "\t",
                ": ",
                "2147483647",
                "%",
                "!",
                "? ");
        var random = new Random(2);
        int refused = 0;
        for (int round = 0; round < 600; round++) {
            var files = BundledWorlds.files("universe");
            String name = List.copyOf(files.keySet()).get(random.nextInt(files.size()));
            String text = new String(files.get(name), UTF_8);
            var words = Pattern.compile("[\\w.-]+|\\{[^{}]*}|\\[[^\\[\\]]*]")
                    .matcher(text)
                    .results()
                    .toList();
            var word = words.get(random.nextInt(words.size()));
            String mangled = text.substring(0, word.start())
                    + scraps.get(random.nextInt(scraps.size()))
                    + text.substring(word.end());
            files.put(name, mangled.getBytes(UTF_8));
            try {
                ContentFixtures.READER.read(files);
            } catch (ContentException e) {
                assertThat(e.errors()).as(mangled).isNotEmpty();
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(400);
    }
}
