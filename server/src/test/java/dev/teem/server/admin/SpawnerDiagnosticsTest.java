package dev.teem.server.admin;

import static dev.teem.server.admin.ConsoleFixtures.awaitWhy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.auth.Role;
import dev.teem.server.runtime.TestServer;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every way in which a spawner can be idle has its own plain line. */
class SpawnerDiagnosticsTest {
    private static final String FIELD =
            "shape: {region: {extent: [4, 2, 4]}}, cadence: 5, respawn_delay: 1h, max_alive: 3, ";
    private static final String WORLD = ConsoleFixtures.BASE_WORLD + """
            spawners:
              boars: {FIELD rules: [boars]}
              stags: {FIELD rules: [stags]}
              hares: {FIELD rules: [hares]}
              picky: {FIELD rules: [rock-boars]}
              bold: {FIELD rules: [boars], distance: {min: 1, max: 30}}
              resting: {FIELD rules: [boars], enabled: false}
              frozen: {FIELD rules: [boars], catch_up_max: 0}
              perch: {shape: {points: [[0, 0, 0]]}, rules: [boars], max_alive: 3, cadence: 5}
            placements:
              full: {spawner: boars, space: glade, at: [40, 64, 0]}
              hunted: {spawner: boars, space: glade, at: [40, 64, 20]}
              remote: {spawner: boars, space: glade, at: [4000, 64, 0]}
              airborne: {spawner: boars, space: glade, at: [40, 90, 0]}
              watched: {spawner: boars, space: glade, at: [-30, 64, 0]}
              underfoot: {spawner: boars, space: glade, at: [0, 64, 0]}
              distant: {spawner: bold, space: glade, at: [60, 64, 0]}
              picky: {spawner: picky, space: glade, at: [50, 64, 20]}
              stags: {spawner: stags, space: glade, at: [40, 64, -20]}
              hares: {spawner: hares, space: glade, at: [50, 64, -20]}
              resting: {spawner: resting, space: glade, at: [50, 64, 0]}
              frozen: {spawner: frozen, space: glade, at: [50, 64, 0]}
              perch: {spawner: perch, space: glade, at: [30, 64, 0]}
            """.replace("FIELD ", FIELD);

    private static TestServer server;
    private static AdminHttpClient admin;

    @BeforeAll
    static void start(@TempDir Path folder) {
        server = TestServer.start(folder, WORLD);
        admin = ConsoleFixtures.adminClient(server, Role.ADMIN);
        server.player("ann");
    }

    @AfterAll
    static void stop() throws Exception {
        server.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            full      | full: at its cap, max_alive (3 alive, 0 queued, 0 delayed; max_alive 3)
            perch     | full: its only point has a creature
            remote    | asleep: nobody is near
            resting   | disabled in the content
            frozen    | its catch_up_max is 0
            airborne  | not standable
            watched   | in a player's view
            underfoot | too near a player
            distant   | too far from every player
            picky     | failed the condition ground
            stags     | at the category cap of rare
            hares     | at the per_player cap of shy
            """)
    void whatTheWorldPutsInTheWayIsNamed(String key, String reason) {
        awaitWhy(admin, key, key + ": ", reason);
    }

    @Test
    void traceCountsRejectionsInWordsForPeopleAndByLabelForPrograms() {
        awaitWhy(admin, "underfoot", "too near a player");

        assertThat(admin.text("trace underfoot"))
                .containsPattern("rejections: .*[0-9]+ too near a player")
                .doesNotContain("too_near");
        assertThat(admin.json("trace underfoot").at("/rejections/too_near").asLong())
                .isPositive();
    }

    @Test
    void whatAnOperatorPutsInTheWayIsNamed(@TempDir Path folder) throws Exception {
        try (var own = TestServer.start(folder, WORLD)) {
            var operator = ConsoleFixtures.adminClient(own, Role.ADMIN);
            own.player("ann");
            awaitWhy(operator, "hunted", "3 alive");
            long boar = own.ask(world -> world.spaces()
                    .find("glade")
                    .systems()
                    .population()
                    .spawners()
                    .find("hunted")
                    .creatures()
                    .get(0)
                    .id());

            operator.text("kill " + boar);
            awaitWhy(
                    operator,
                    "hunted",
                    "waiting out respawn delays: the next ends in 3",
                    "2 alive, 0 queued, 1 delayed");
            operator.text("switch ambient_spawning off");
            awaitWhy(operator, "hunted", "the switch ambient_spawning is off");
            operator.text("spawner hunted disable");
            awaitWhy(operator, "hunted", "disabled from the console");
            operator.text("spawner full delete");
            awaitWhy(operator, "full", "deleted from the console");
            own.write(WORLD.replaceAll("  hunted: .*\n", ""));
            operator.text("reload");
            awaitWhy(operator, "hunted", "dormant");
            assertThat(operator.json("status").get("spawners").asInt()).isEqualTo(11);
        }
    }

    @Test
    void aKindTellsNamesakesApart(@TempDir Path folder) throws Exception {
        try (var own = TestServer.start(folder, WORLD + "buildings: {full: {space: glade, door: [-10, 64, 4]}}")) {
            var operator = ConsoleFixtures.adminClient(own, Role.OBSERVER);

            assertThat(operator.json("why full").get("kind").asString()).isEqualTo("spawner");
            assertThat(operator.json("trace building full").get("kind").asString())
                    .isEqualTo("building");
            assertThat(own.console(Role.OBSERVER, "why director full").body()).contains("Unknown director 'full'");
        }
    }

    @ParameterizedTest
    @CsvSource({"ambient_cap: 100, ambient_cap", "entity_limit: 10000, entity_limit"})
    void theCapsOfASpaceAreNamed(String setting, String cap, @TempDir Path folder) throws Exception {
        try (var own = TestServer.start(folder, WORLD.replace(setting, cap + ": 2"))) {
            own.player("ann");
            awaitWhy(ConsoleFixtures.adminClient(own, Role.OBSERVER), "full", "at the space's " + cap);
        }
    }
}
