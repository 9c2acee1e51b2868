package dev.teem.server.tools.bots;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.teem.client.TeemClient;
import dev.teem.server.core.command.host.DamageCommand;
import dev.teem.server.runtime.ContentSource;
import dev.teem.server.runtime.Server;
import dev.teem.server.runtime.ServerOptions;
import dev.teem.server.runtime.ServerOptions.Access;
import dev.teem.server.runtime.ServerOptions.Ports;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BotPoolTest {
    private static final Duration PATIENCE = Duration.ofSeconds(90);
    private static final String WORLD = """
            world: {name: Hills, seed: 3, start: {space: hills}, players: {pet: hound}}
            blocks: {grass: {}, stone: {}}
            spaces:
              hills: {terrain: {hills: {height: 64, amplitude: 12, scale: 48, ground: grass, rock: stone}}}
            categories: {animal: {}}
            archetypes:
              hare: {category: animal, health: 4, speed: 1, drops: [{item: meat}]}
              hound: {behavior: fetch, speed: 8}
            rules: {hares: {archetype: hare}}
            spawners:
              warren: {shape: {around_players: {}}, rules: [hares], max_alive: 20, distance: {min: 6, max: 20}}
            placements: {warren: {spawner: warren, space: hills}}
            """;

    @TempDir
    Path content;

    @TempDir
    Path data;

    @Test
    void botsHuntOnHillsWithinTheRulesAndPlayOnAfterADeathAndARestart() throws Exception {
        Files.writeString(content.resolve("world.yaml"), WORLD);
        Server first = serve(0);
        try (first;
                var bots = new BotPool(
                        name -> TeemClient.to("tcp://127.0.0.1:" + first.port()).guest(name))) {
            BotStats stats = bots.stats();
            List.of("ann", "bob", "cy").forEach(name -> bots.add(name).join());
            await().atMost(PATIENCE).until(() -> stats.kills() >= 3 && stats.inventoryChanges() >= 1);

            long victim = first.worldHandle()
                    .query(world -> world.players()
                            .playerCache()
                            .online()
                            .iterator()
                            .next()
                            .player()
                            .id())
                    .join();
            first.worldHandle()
                    .submit(List.of(new DamageCommand(victim, 1000, 0)))
                    .join();
            await().atMost(PATIENCE).until(() -> stats.deaths() == 1);
            first.stop();
            long kills = stats.kills();

            try (Server second = serve(first.port())) {
                await().atMost(PATIENCE).until(() -> bots.connected() == 3 && stats.kills() > kills);
                assertThat(second.ended()).isNotDone();
            }
            assertThat(stats.corrections()).isLessThan(stats.frames() / 100 + 1);
        }
    }

    private Server serve(int port) throws Exception {
        return Server.start(ServerOptions.of(new ContentSource.Folder(content), data)
                .with(new Ports("127.0.0.1", port, 0, "127.0.0.1", 0))
                .with(Access.GUESTS));
    }
}
