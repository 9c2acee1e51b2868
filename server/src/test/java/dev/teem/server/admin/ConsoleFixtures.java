package dev.teem.server.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.teem.client.TeemClient;
import dev.teem.server.auth.Role;
import dev.teem.server.runtime.TestServer;
import java.time.Duration;
import tools.jackson.databind.JsonNode;

/**
 * The test world and the helpers of the console tests. The world has something for every command to act on. A wall east
 * of the start hides everything beyond it from players.
 */
final class ConsoleFixtures {
    static final String BASE_WORLD = """
            world:
              name: Glade
              seed: 7
              tick_rate: 100
              day_length: 0
              start: {space: glade, at: [0, 64, 0]}
            blocks:
              grass: {}
              stone: {}
            spaces:
              glade:
                terrain:
                  flat: {height: 64, ground: grass}
                  fills: [{block: stone, from: [13, 64, -60], to: [13, 100, 60]}]
                population: {ambient_cap: 100, entity_limit: 10000}
              ruin:
                template: true
                terrain: {flat: {height: 20, ground: stone}}
            categories:
              animal: {cap: 50, per_player: 40}
              rare: {cap: 1}
              shy: {per_player: 1}
            archetypes:
              boar: {category: animal, behavior: still, drops: [{item: meat}]}
              stag: {category: rare, behavior: still}
              hare: {category: shy, behavior: still}
              tortoise: {behavior: still}
              villager: {behavior: commute, size: {height: 2}}
            rules:
              boars: {archetype: boar}
              stags: {archetype: stag}
              hares: {archetype: hare}
              rock-boars: {archetype: boar, conditions: {ground: [stone]}}
            """;

    static final String WORLD = BASE_WORLD + """
            spawners:
              field: {shape: {region: {extent: [6, 2, 6]}}, rules: [boars], max_alive: 3, cadence: 5, respawn_delay: 1h}
            placements:
              pasture: {spawner: field, space: glade, at: [40, 64, 0]}
              cellar: {spawner: field, space: ruin, at: [0, 20, 0]}
            directors:
              haunting: {space: glade, rules: [boars], max_alive: 2, wave: 2, distance: {min: 20, max: 40}}
            buildings:
              cottage: {space: glade, door: [-10, 64, 4], residents: {archetype: villager, count: 3}, stay: 16}
              clinic: {space: glade, door: [-20, 64, 4], beds: 4}
            """;

    private ConsoleFixtures() {}

    static AdminHttpClient adminClient(TestServer server, Role role) {
        return new AdminHttpClient(server.server().adminPort(), server.token("operator", role));
    }

    static long idOf(TeemClient player) {
        return player.scope().welcome().getPlayer();
    }

    /** Returns the first row of a JSON table that has the given value in the given column. */
    static JsonNode row(JsonNode table, String column, String value) {
        return table.valueStream()
                .filter(row -> row.get(column).asString().equals(value))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no " + value + " in " + table));
    }

    static void awaitWhy(AdminHttpClient caller, String key, String... parts) {
        await().pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(() ->
                        assertThat(caller.text("why " + key)).hasLineCount(1).contains(parts));
    }
}
