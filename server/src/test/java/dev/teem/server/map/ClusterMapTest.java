package dev.teem.server.map;

import static dev.teem.server.runtime.TestServer.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.auth.Role;
import dev.teem.server.core.ownership.Unit;
import dev.teem.server.runtime.TestCluster;
import dev.teem.server.runtime.TestServer;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The map of a node that has neither the named spaces nor the universe, on two real nodes. */
@Tag("long")
class ClusterMapTest {
    private static final String WORLD = """
            world: {seed: 7, tick_rate: 40, day_length: 0}
            blocks: {grass: {color: "#408030"}}
            spaces:
              meadow: {terrain: {flat: {height: 64, ground: grass}}}
              hall: {terrain: {mesh: {file: hall.obj, block: grass}}}
              burrow: {terrain: {flat: {height: 20, ground: grass}}, template: true}
            archetypes: {boar: {behavior: still}}
            species: {mole: {homeworld: burrow}}
            universe:
              size: [8, 8]
              galaxies: {core: {at: [0, 0], size: [8, 8], tile: {size: [8, 8], system_size: 2, fill: 1}}}
            """;
    private static final String FLOOR = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";
    private static final String WINDOW = "x=0&z=0&width=8&depth=8";
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private static TestCluster cluster;
    private static TestServer owner;
    private static TestServer front;
    private static long boar;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        for (String node : new String[] {"node0", "node1"}) {
            Files.writeString(
                    Files.createDirectories(folder.resolve(node).resolve("content"))
                            .resolve("hall.obj"),
                    FLOOR);
        }
        cluster = TestCluster.start(folder, WORLD, 1);
        owner = cluster.ownerOf(Unit.UNIVERSE);
        // A space with a player or a placed creature in it stays on its node.
        owner.player("ann");
        boar = Long.parseLong(
                owner.console(Role.ADMIN, "spawn boar meadow 1 64 1").body().split(" ", -1)[2]);
        assertThat(owner.console(Role.ADMIN, "spawn boar hall 1 0 1").body()).startsWith("Spawned");
        front = cluster.addNode();
    }

    @AfterAll
    static void stop() throws Exception {
        if (cluster != null) {
            cluster.close();
        }
    }

    private static HttpResponse<byte[]> get(TestServer node, String route) {
        var request = HttpRequest.newBuilder(node.adminUri("/map/" + route))
                .header("Authorization", "Bearer " + node.token("viewer", Role.OBSERVER));
        return done(HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray()));
    }

    private static JsonNode json(String route) {
        var answer = get(front, route);
        assertThat(answer.statusCode()).isEqualTo(200);
        return new JsonMapper().readTree(answer.body());
    }

    private static String ownerAddress() {
        return TestCluster.membership(owner).address();
    }

    @Test
    void theListNamesTheNodeOfEachSpace() {
        var world = json("world");

        assertThat(world.get("spaces").findValuesAsString("name")).hasSize(3).startsWith("hall", "meadow");
        assertThat(world.get("spaces").findValuesAsString("node")).containsOnly(ownerAddress());
        assertThat(world.get("wsPort").asInt()).isEqualTo(front.server().wsPort());
    }

    @Test
    void aSpacesPicturesAndDetailsComeFromItsNode() {
        assertThat(json("overlay?space=meadow&since=0&" + WINDOW).get("node").asString())
                .isEqualTo(ownerAddress());
        assertThat(json("dossier?space=meadow&kind=entity&name=" + boar).toString())
                .contains("boar");
        for (String route : new String[] {
            "level?space=hall",
            "level-tile?space=hall&x=0&z=0&blocks=64&cut=10",
            "triangles?space=hall&x=0&z=0",
            "navmesh?space=hall&profile=&" + WINDOW,
            "tile?space=meadow&x=4096&z=4096&step=1"
        }) {
            var direct = get(owner, route);
            var forwarded = get(front, route);
            assertThat(forwarded.statusCode()).as(route).isEqualTo(200);
            assertThat(forwarded.body()).as(route).isEqualTo(direct.body());
            assertThat(forwarded.headers()).as(route).isEqualTo(direct.headers());
        }
        assertThat(get(front, "level?space=meadow").body()).asString().contains("made of voxels");
        assertThat(get(front, "level?space=atlantis").body()).asString().contains("No space of that name is loaded.");
    }

    @Test
    void thePageShowsAnotherNodesSpaceLiveAndNamesThatNode() throws Exception {
        try (var browser = Browser.chromium()) {
            browser.open(front.adminUri("/#space=meadow&token=" + front.token("viewer", Role.OBSERVER))
                    .toString());

            browser.awaitText("#node", "On the node " + ownerAddress());
            browser.awaitText("#legend", "boar");
            browser.await("map.space.watch?.terrainLayer.isComplete(map.space.camera)");
            browser.saveScreenshot("cluster");
            browser.find("#space").click();
            browser.awaitText("#spaces", "1 online · " + ownerAddress());
            browser.saveScreenshot("cluster-spaces");
            assertThat(browser.takeConsoleWarnings()).isEmpty();
        }
    }

    @Test
    void theUniverseComesFromItsNode() {
        var ring = json("ring?" + WINDOW);

        assertThat(ring.get("holdings").asInt()).isEqualTo(1);
        assertThat(ring.get("homes").findValuesAsString("player")).containsExactly("ann");
        assertThat(json("stars?" + WINDOW).get("systems")).isNotEmpty();
        assertThat(front.console(Role.OBSERVER, "ring").body()).contains("holdings: 1");
    }
}
