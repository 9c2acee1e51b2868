package dev.teem.content;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.format.ErrorCollector;
import dev.teem.content.format.YamlFile;
import dev.teem.content.format.YamlNode;
import dev.teem.content.section.WorldFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nulls and numbers as the core schema of YAML 1.2 spells them. */
class YamlCoreSchemaTest {
    @ParameterizedTest
    @ValueSource(strings = {"", "~", "null", "Null", "NULL", "!!null ''"})
    void aNullIsAnEmptyCollectionOrAnOptionalKeyLeftOut(String none) throws Exception {
        Content written = ContentFixtures.with("""
                world: {start: NONE, players: {pet: NONE}, budgets: NONE}
                blocks: {sand: NONE}
                spaces:
                  dunes: {start: NONE, terrain: {hills: {ground: sand, rock: NONE, water: NONE}, fills: NONE}}
                  asked: {terrain: {host: NONE}}
                categories: {birds: {cap: NONE}}
                archetypes: {owl: {category: NONE, drops: NONE}}
                rules: {more: {archetype: boar, conditions: NONE}}
                spawners: NONE
                universe: NONE
                --- NONE
                """.replace("NONE", none));

        assertThat(written).isEqualTo(ContentFixtures.with("""
                blocks: {sand: {}}
                spaces: {dunes: {terrain: {hills: {ground: sand}}}, asked: {terrain: {host: {}}}}
                categories: {birds: {}}
                archetypes: {owl: {}}
                rules: {more: {archetype: boar}}
                """));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            world: {seed: null}             | 'seed' must be a whole number from -9223372036854775808 to
            rules: {a: {archetype: null}}   | 'archetype' must be one archetype's name, but is empty
            world: {players: {pet: "null"}} | unknown archetype 'null'
            blocks: {a: {color: }}          | 'color' must be a color in quotes
            world: {seed: 0o8}              | not '0o8'
            world: {tick_rate: 0x3E9}       | from 1 to 1000, not '0x3E9'
            world: {players: {speed: .inf}} | from 0 to 1000000, not '.inf'
            """)
    void whatIsNoValueOfTheKeyIsRefused(String yaml, String fault) {
        assertThat(ContentFixtures.errorsWith(yaml)).singleElement().asString().contains(fault);
    }

    @Test
    void whatIsNamedNullCanStillBeReferredTo() throws Exception {
        Content content = ContentFixtures.with("""
                world: {name: null, players: {pet: null}}
                archetypes: {null: {category: animal, tame_with: null, drops: [{item: null}]}}
                rules: {null: {archetype: null}}
                spawners: {a: {shape: {around_players: null}, rules: null, max_alive: 1}}
                """);

        assertThat(content.world().name()).isEqualTo("null");
        assertThat(content.world().players().pet().tameWith()).isEqualTo("null");
        assertThat(content.spawners().get("a").rules()).map(SpawnRule::name).containsExactly("null");
    }

    @ParameterizedTest
    @CsvSource({
        "0xCAFE, 51966",
        "0x1d, 29",
        "0o17, 15",
        "017, 17",
        "+12, 12",
        "12., 12",
        "1.2e+001, 12",
        "!!int 0x10, 16"
    })
    void aNumberIsReadInEveryFormOfTheCoreSchema(String written, int number) throws Exception {
        WorldSettings world = ContentFixtures.with(
                        "world: {seed: N, day_length: N, players: {speed: N}}".replace("N", written))
                .world();

        assertThat(world.seed()).isEqualTo(number);
        assertThat(world.dayLengthTicks()).isEqualTo(number);
        assertThat(world.players().speed()).isEqualTo(number);
    }

    @Test
    void theJsonSchemaAllowsNullWhereTheReaderDoes() {
        assertThat(typesAt("world", "properties", "players", "properties", "pet"))
                .containsExactly("string", "null");
        assertThat(typesAt("blocks", "additionalProperties")).containsExactly("object", "null");
        assertThat(typesAt("universe")).containsExactly("object", "null");
        assertThat(typesAt("world", "properties", "seed")).containsExactly("integer");
    }

    private static List<String> typesAt(String... path) {
        byte[] schema = WorldFormat.jsonSchema(ContentFixtures.GOALS).getBytes(UTF_8);
        YamlNode node =
                child(YamlFile.parse("schema", schema, new ErrorCollector()).get(0), "properties");
        for (String key : path) {
            node = child(node, key);
        }
        YamlNode type = child(node, "type");
        return (type instanceof YamlNode.Sequence list ? list.items() : List.of(type))
                .stream().map(each -> ((YamlNode.Scalar) each).text()).toList();
    }

    private static YamlNode child(YamlNode mapping, String key) {
        return ((YamlNode.Mapping) mapping).entries().get(key).value();
    }
}
