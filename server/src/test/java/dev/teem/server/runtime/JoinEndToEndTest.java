package dev.teem.server.runtime;

import static dev.teem.server.runtime.MessageText.command;
import static dev.teem.server.runtime.MessageText.message;
import static dev.teem.server.runtime.TestServer.MEADOW;
import static dev.teem.server.runtime.TestServer.done;
import static dev.teem.server.runtime.TestServer.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.client.Entity;
import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Failure.Code;
import dev.teem.protocol.v1.HostEvent;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.auth.Role;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JoinEndToEndTest {
    static final String PASTURE = MEADOW + """
            rules:
              boars: {archetype: boar}
            spawners:
              field: {shape: {region: {extent: [8, 4, 8]}}, rules: [boars], max_alive: 5, cadence: 5}
            placements:
              south: {spawner: field, space: meadow, at: [0, 64, -40]}
            """;
    private static final String FLAT = "{flat: {height: 64, ground: grass}}";
    private static final String HOSTED = MEADOW.replace(FLAT, "{host: {}}");

    @TempDir
    Path folder;

    @Test
    void aPlayerJoinsAndCreaturesSpawnBehindTheirBack() throws Exception {
        try (var server = TestServer.start(folder, PASTURE)) {
            var ann = server.player("ann");
            assertThat(Point.of(ann.scope().warp().getFeet())).isEqualTo(new Point(0.5, 64, 0.5));

            ann.view(new Point(0.5, 64, 0.5), 0, 0);

            until("five boars are in scope", () -> ann.scope().entities().size() == 6);
            assertThat(ann.scope().entities())
                    .map(Entity::archetype)
                    .filteredOn("boar"::equals)
                    .hasSize(5);
        }
    }

    @Test
    void aGuestOverWebSocketIsApartFromATokensPlayerOfTheSameName() throws Exception {
        try (var server = TestServer.start(folder, MEADOW)) {
            var ann = server.player("ann");
            var guest = server.connect(
                    TeemClient.to("ws://127.0.0.1:" + server.server().wsPort()).guest("ann"));

            long guestId = guest.scope().welcome().getPlayer();
            assertThat(guestId).isNotEqualTo(ann.scope().welcome().getPlayer());
            until("Ann sees the guest", () -> ann.scope().entity(guestId).isPresent());
            guest.close();
            until("the guest has left", () -> ann.scope().entity(guestId).isEmpty());
        }
    }

    @Test
    void requestsSentBeforeTheWelcomeRunAfterIt() throws Exception {
        try (var server = TestServer.start(folder, MEADOW)) {
            var ann = server.raw("ann", Role.PLAYER);

            var reply = ann.request(message("subscribe {terrain_radius: 1}"));

            assertThat(reply.hasFailure()).isFalse();
            assertThat(ann.received().get(0).hasWelcome()).isTrue();
            ann.readUntil(() -> !ann.scope().chunks().isEmpty());
        }
    }

    @Test
    void aRejoinWithTheOldSocketOpenLeavesOneBody() throws Exception {
        try (var server = TestServer.start(folder, MEADOW)) {
            var bob = server.player("bob");
            var old = server.raw("ann", Role.PLAYER);
            long id = old.welcome().getPlayer();

            var fresh = server.raw("ann", Role.PLAYER);
            fresh.request(message("subscribe {}"));

            assertThat(fresh.welcome().getPlayer()).isEqualTo(id);
            assertThat(old.goodbye().getCode()).isEqualTo(Code.CODE_REPLACED);
            old.close();
            until("the old socket is gone", () -> server.get("/metrics").body().contains("reason=\"replaced\"} 1"));
            assertThat(fresh.request(message("subscribe {radius: 2}")).hasFailure())
                    .isFalse();
            done(bob.subscribe(2, 0));
            assertThat(List.of(bob.scope(), fresh.scope()))
                    .allSatisfy(scope -> assertThat(scope.entities())
                            .map(Entity::id)
                            .containsExactlyInAnyOrder(id, bob.scope().welcome().getPlayer()));
        }
    }

    @Test
    void ofManyConnectionsOfOneNewPlayerAtOnceOneStays() throws Exception {
        try (var server = TestServer.start(folder, MEADOW)) {
            var rivals = Stream.generate(() -> server.raw("ann", Role.PLAYER))
                    .limit(8)
                    .toList();
            until("seven are replaced", () -> server.get("/metrics").body().contains("reason=\"replaced\"} 7"));

            server.raw("ann", Role.PLAYER).welcome();

            assertThat(rivals)
                    .allSatisfy(rival -> assertThat(rival.goodbye().getCode()).isEqualTo(Code.CODE_REPLACED));
            assertThat(server.<Integer>ask(
                            world -> world.players().playerCache().online().size()))
                    .isOne();
        }
    }

    @Test
    void aStartInRockMovesToAStandableCell() throws Exception {
        try (var server = TestServer.start(folder, MEADOW.replace("at: [0, 64, 0]", "at: [0, 30, 0]"))) {
            assertThat(Point.of(server.raw("ann", Role.PLAYER)
                                    .welcome()
                                    .getWarp()
                                    .getFeet())
                            .y())
                    .isEqualTo(64);
        }
    }

    @Test
    void aStartOverTheSeaMovesToAnIslandOrIsRefusedClearly() throws Exception {
        String sea = MEADOW.replace("  stone: {}", "  stone: {}\n  water: {solid: false, opaque: false, liquid: true}");
        String flood =
                "{flat: {height: 60, ground: grass}, fills: [{block: water, from: [-500, 60, -500], to: [500, 63, 500]}";
        String island = ", {block: stone, from: [5, 60, 0], to: [5, 63, 0]}";
        try (var server = TestServer.start(folder.resolve("island"), sea.replace(FLAT, flood + island + "]}"))) {
            assertThat(Point.of(
                            server.raw("ann", Role.PLAYER).welcome().getWarp().getFeet()))
                    .isEqualTo(new Point(5.5, 64, 0.5));
        }
        try (var server = TestServer.start(folder.resolve("open"), sea.replace(FLAT, flood + "]}"))) {
            assertThat(server.raw("ann", Role.PLAYER).goodbye().getMessage()).containsIgnoringCase("stand");
        }
    }

    @Test
    void aStartOnTerrainThatAHostHasYetToSupplyWaitsForIt() throws Exception {
        try (var server = TestServer.start(folder, HOSTED)) {
            var ann = server.raw("ann", Role.PLAYER);
            var host = server.raw("host", Role.HOST);
            host.run(command("listen {}"));

            while (!hasHeardOfAPlayer(host)) {
                for (var event : events(host).filter(HostEvent::hasColumnWanted).toList()) {
                    var origin = event.getColumnWanted();
                    host.send(message("""
                            host {commands {put_column {space: 'meadow' only_if_wanted: true origin {x: %1$d z: %2$d}
                              chunks {origin {x: %1$d y: 48 z: %2$d} palette: 'stone' runs: [0, 4096]}}}}
                            """, origin.getX(), origin.getZ()));
                }
                host.readUpTo(ServerMessage::hasFrame);
            }

            assertThat(Point.of(ann.welcome().getWarp().getFeet())).isEqualTo(new Point(0.5, 64, 0.5));
        }
    }

    private static boolean hasHeardOfAPlayer(RawClient host) {
        return events(host).anyMatch(HostEvent::hasPresence);
    }

    private static Stream<HostEvent> events(RawClient host) {
        return host.frames().stream().flatMap(frame -> frame.getEventsList().stream());
    }

    @Test
    void aSubjectOf255CharactersIsShownSavedAndKicked() throws Exception {
        String subject = Character.toString(0x1F43A).repeat(255);
        try (var server = TestServer.start(folder, MEADOW)) {
            long id = server.raw(subject, Role.PLAYER).welcome().getPlayer();
            server.restart();

            var again = server.raw(subject, Role.PLAYER);
            assertThat(again.welcome().getPlayer()).isEqualTo(id);
            assertThat(again.readUpTo(message -> message.hasFrame())
                            .getFrame()
                            .getAppeared(0)
                            .getState()
                            .getName())
                    .isEqualTo(subject);
            assertThat(server.console(Role.ADMIN, "players").body()).contains(subject);
            assertThat(server.console(Role.ADMIN, "kick " + subject).body()).contains("Kicked the player " + id);
            assertThatThrownBy(() -> server.token(subject + "x", Role.PLAYER)).hasMessageContaining("255");
        }
    }

    @Test
    void whatAPlayerSendsBeforeTheirWelcomeWaitsInTheSocketAndIsNotLost() throws Exception {
        try (var server = TestServer.start(folder, HOSTED)) {
            var ann = server.raw("ann", Role.PLAYER);
            ann.send(IntStream.rangeClosed(1, 70)
                    .mapToObj(i -> message("request_id: %d signal {payload: '%s'}", i, "x".repeat(4000)))
                    .toArray(ClientMessage.Builder[]::new));

            var host = server.raw("host", Role.HOST);
            for (int x = -32; x <= 32; x += 16) {
                for (int z = -32; z <= 32; z += 16) {
                    host.run(MessageText.command(
                            "put_column {space: 'meadow' origin {x: %d z: %d} chunks {origin {x: %d y: 48 z: %d} palette: 'stone' runs: [0, 4096]}}",
                            x, z, x, z));
                }
            }

            assertThat(ann.reply(70).hasFailure()).isFalse();
            assertThat(ann.received()).filteredOn(message -> message.hasReply()).hasSize(70);
        }
    }
}
