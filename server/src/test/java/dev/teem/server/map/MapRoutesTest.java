package dev.teem.server.map;

import static dev.teem.server.runtime.TestServer.done;
import static dev.teem.server.runtime.TestServer.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.client.TeemClient;
import dev.teem.protocol.v1.Cell;
import dev.teem.server.auth.Role;
import dev.teem.server.runtime.TestServer;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class MapRoutesTest {
    private static final String WORLD = """
            world:
              name: Testing ground
              tick_rate: 100
              day_length: 0
              start: {space: meadow, at: [0, 64, 0]}
              players: {build: true}
            blocks:
              grass: {color: "#102030"}
              stone: {color: "#405060"}
              water: {solid: false, opaque: false, liquid: true, color: "#0000ff"}
              torch: {solid: false, opaque: false, light: 14, color: "#ff0000"}
            spaces:
              meadow:
                terrain:
                  flat: {height: 64, ground: grass}
                  fills:
                    - {block: water, from: [1000, 61, 0], to: [1000, 63, 0]}
                    - {block: torch, from: [1004, 64, 0], to: [1004, 64, 0]}
                    - {block: stone, from: [-20, 64, -60], to: [-20, 80, 60]}
            categories:
              animal: {cap: 50}
            factions: {swine: {}}
            effects: {muddy: {lasts: 1h, add: {armor: 1}}}
            archetypes:
              boar: {category: animal, faction: swine, behavior: still, health: 4, drops: [{item: meat}]}
            rules:
              boars: {archetype: boar}
            spawners:
              patch: {shape: {region: {extent: [3, 1, 3]}}, rules: [boars], max_alive: 2, cadence: 10}
            placements:
              hidden: {spawner: patch, space: meadow, at: [-40, 64, 0]}
              open: {spawner: patch, space: meadow, at: [40, 64, 0]}
              remote: {spawner: patch, space: meadow, at: [3000, 64, 0]}
            buildings:
              hut: {space: meadow, door: [9, 64, 9], beds: 2}
            """;
    private static final String VIEW = "overlay?space=meadow&x=-64&z=-64&width=128&depth=128&since=";
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private static TestServer server;
    private static TeemClient ann;

    @BeforeAll
    static void start(@TempDir Path folder) {
        server = TestServer.start(folder, WORLD);
        ann = server.player("ann");
        until(
                "the hidden spawner is full",
                () -> why("spawner", "hidden").startsWith("full")
                        && why("spawner", "hidden").contains("2 alive"));
        until("the open one has been turned down", () -> why("spawner", "open").contains("in a player's view"));
    }

    @AfterAll
    static void stop() throws Exception {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "world",
                "status",
                "overlay",
                "tile",
                "level",
                "level-tile",
                "triangles",
                "navmesh",
                "dossier",
                "stars",
                "ring"
            })
    void dataNeedsTheTokenOfAWatcher(String route) {
        assertThat(server.get("/map/" + route).statusCode()).isEqualTo(401);
        assertThat(get(route, Role.PLAYER).statusCode()).isEqualTo(403);
    }

    @Test
    void thePageMayLoadOnlyItsOwnFilesAndTalkOnlyToItsHost() {
        var page = server.get("/");

        assertThat(page.body()).doesNotContain("Testing ground", "://");
        assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
                .startsWith("default-src 'none'; script-src 'self';")
                .contains("connect-src 'self' wss://127.0.0.1:* ws://127.0.0.1:*;")
                .doesNotContain("unsafe");
        assertThat(server.get("/map/map.js").body()).startsWith("// @generated");
        assertThat(server.get("/map/Page.class").statusCode()).isEqualTo(404);
        assertThat(StaticAssets.contentSecurityPolicy("a; script-src *", true))
                .contains("connect-src 'self' wss:;")
                .doesNotContain("*");
    }

    @Test
    void theOverviewSaysWhereToConnect() {
        var world = json("world");

        assertThat(world.get("wsPort").asInt()).isEqualTo(server.server().wsPort());
        assertThat(world.get("tls").asBoolean()).isFalse();
        assertThat(world.get("spaces").toString()).isEqualTo("[{\"name\":\"meadow\",\"players\":1,\"node\":\"\"}]");
    }

    @Test
    void theOverlayHoldsOnlyWhatIsInViewAndMarksThatAreNew() {
        var overlay = json(VIEW + 0);

        assertThat(all(overlay.get("nests"), "name")).containsExactly("hidden", "open");
        assertThat(all(overlay.get("doors"), "name")).containsExactly("hut");
        assertThat(overlay.get("caps").toString()).contains("\"name\":\"animal\",\"count\":2,\"limit\":50");
        assertThat(overlay.get("cones").get(0).get("degrees").asInt()).isEqualTo(360);
        assertThat(all(overlay.get("marks"), "kind")).contains("MADE", "SEEN");
        assertThat(all(json(VIEW + overlay.get("tick").asLong()).get("marks"), "kind"))
                .doesNotContain("MADE");
    }

    @Test
    void aDossierGivesTheReasonAndLeadsFromACreatureToItsSpawner() {
        long boar = server.ask(world -> world.spaces()
                .find("meadow")
                .systems()
                .population()
                .spawners()
                .find("hidden")
                .creatures()
                .get(0)
                .id());
        server.host().batch().applyEffect(boar, "muddy").sendOrFail().join();
        var dossier = json("dossier?space=meadow&kind=entity&name=" + boar);

        assertThat(dossier.get("facts").toString()).contains("{\"kind\":\"spawner\",\"name\":\"hidden\"}");
        assertThat(all(dossier.get("facts"), "label")).contains("Goal", "Faction", "Effect muddy");
        assertThat(all(dossier.get("facts"), "value")).contains("idle: standing", "swine");
        assertThat(all(dossier.get("trace"), "words")).last().asString().startsWith("made a boar");
        assertThat(why("spawner", "remote")).startsWith("asleep");
        assertThat(why("building", "hut")).startsWith("empty");
        assertThat(why("entity", "999999999")).startsWith("gone");
    }

    @Test
    void terrainThatIsNotResidentComesFromTheGenerator() {
        byte[] close = get("tile?space=meadow&x=1000&z=0&step=1", Role.OBSERVER).body();
        byte[] far = get("tile?space=meadow&x=1000&z=0&step=4", Role.OBSERVER).body();

        assertThat(sample(close, 0, 0)).containsExactly(0, 0, 255, 63, 3, 0);
        assertThat(sample(close, 1, 0)).containsExactly(0x10, 0x20, 0x30, 63, 0, 0);
        assertThat(sample(close, 4, 0)).containsExactly(255, 0, 0, 64, 0, 14);
        assertThat(sample(far, 1, 0)).containsExactly(255, 0, 0, 64, 0, 14);
        assertThat(server.<Object>ask(world ->
                        world.spaces().find("meadow").systems().terrain().column(62, 0)))
                .isNull();
    }

    @Test
    void aTileIsSentAgainOnlyAfterItHasChanged() {
        String tile = "tile?space=meadow&x=0&z=0&step=1&known=";
        until(
                "the tile is at rest",
                () -> get(tile + versionOf(tile), Role.OBSERVER).statusCode() == 204);
        String before = versionOf(tile);

        done(ann.setBlock(Cell.newBuilder().setX(2).setY(64).setZ(2).build(), "stone"));

        assertThat(sample(get(tile + before, Role.OBSERVER).body(), 2, 2)).containsExactly(0x40, 0x50, 0x60, 64, 0, 0);
    }

    @ParameterizedTest
    @CsvSource({
        "tile?space=meadow&x=0&z=0&step=0, parameter step",
        "tile?space=meadow&x=2147483647&z=0&step=64, parameter x",
        "tile?space=moon&x=0&z=0&step=1, No space of that name",
        "overlay?space=meadow&x=0&z=0&width=99999&depth=1&since=0, parameter width",
        "overlay?space=meadow&x=0&z=0&width=1&depth=1, parameter since",
        "dossier?space=meadow&kind=entity&name=rex, parameter name",
        "dossier?space=meadow&kind=cloud, parameter kind",
        "level?space=meadow, has no mesh",
        "level-tile?space=meadow&x=0&z=0&blocks=5000&cut=0, parameter blocks",
        "navmesh?space=meadow&x=0&z=0&width=1&depth=1, has no mesh",
        "ring?x=0&z=0&width=1&depth=1, no universe",
    })
    void aWrongRequestIsToldItsFault(String route, String fault) {
        var answer = get(route, Role.OBSERVER);

        assertThat(answer.statusCode()).isEqualTo(400);
        assertThat(new String(answer.body(), UTF_8)).contains(fault);
    }

    private static String versionOf(String tile) {
        return get(tile, Role.OBSERVER).headers().firstValue("Tile-Version").orElseThrow();
    }

    private static int[] sample(byte[] tile, int x, int z) {
        int at = ((z + Tile.MARGIN) * Tile.SPAN + x + Tile.MARGIN) * Tile.SAMPLE_BYTES;
        return IntStream.range(at, at + Tile.SAMPLE_BYTES)
                .map(i -> tile[i] & 0xFF)
                .toArray();
    }

    private static List<String> all(JsonNode list, String field) {
        return list.valueStream().map(each -> each.get(field).asString()).toList();
    }

    private static String why(String kind, String name) {
        return json("dossier?space=meadow&kind=" + kind + "&name=" + name)
                .get("why")
                .asString();
    }

    private static JsonNode json(String route) {
        return JsonMapper.shared().readTree(get(route, Role.OBSERVER).body());
    }

    private static HttpResponse<byte[]> get(String route, Role role) {
        var request = HttpRequest.newBuilder(server.adminUri("/map/" + route))
                .header("Authorization", "Bearer " + server.token("operator", role));
        return done(HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray()));
    }
}
