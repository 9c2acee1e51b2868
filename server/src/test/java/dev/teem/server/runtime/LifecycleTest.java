package dev.teem.server.runtime;

import static dev.teem.server.runtime.MessageText.at;
import static dev.teem.server.runtime.MessageText.command;
import static dev.teem.server.runtime.MessageText.message;
import static dev.teem.server.runtime.TestServer.MEADOW;
import static dev.teem.server.runtime.TestServer.done;
import static dev.teem.server.runtime.TestServer.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.protocol.v1.Failure.Code;
import dev.teem.server.LogCapture;
import dev.teem.server.admin.world.WorldHandle;
import dev.teem.server.auth.Role;
import dev.teem.server.auth.Secrets;
import dev.teem.server.core.base.Invariant;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.command.console.ConsoleCommands;
import dev.teem.server.core.command.host.ChangeInventoryCommand;
import dev.teem.server.runtime.ServerOptions.BackupPlan;
import dev.teem.server.runtime.ServerOptions.Ports;
import dev.teem.storage.Backups;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LifecycleTest {
    private static final String GIFT = "change_inventory {player: %d deltas {key: 'gold' value: 5}}";

    @TempDir
    Path folder;

    @Test
    void theFirstLinesGiveThePortsAndTheTokenHint() throws Exception {
        var environment = Map.of(Server.TOKEN_HINT_VARIABLE, "For a token: teem token {} you");
        try (var log = new LogCapture();
                var test = TestServer.start(folder, MEADOW, options -> options.withEnvironment(environment))) {
            var server = test.server();

            assertThat(log.lines().subList(1, 3))
                    .containsExactly(
                            "Listening: tcp=127.0.0.1:%d ws=127.0.0.1:%d admin=127.0.0.1:%d"
                                    .formatted(server.port(), server.wsPort(), server.adminPort()),
                            "For a token: teem token {} you");
            assertThat(test.get("/readyz").statusCode()).isEqualTo(200);
        }
    }

    @Test
    void untilTheWorldRunsTheDeskSaysThatItIsRestoring() {
        var desk = new DeferredWorldHandle();

        assertThat(desk.healthStatus().restoring()).isTrue();
        assertThatThrownBy(() -> done(desk.query(world -> 1))).hasMessageContaining("still restoring");
    }

    @Test
    void aStalledTickIsCountedAndTheScheduleStartsAnew() throws Exception {
        try (var server = TestServer.start(folder, MEADOW)) {
            var restart = new CompletableFuture<TickReport>();
            server.server().onTick(report -> {
                if (report.restarted() && report.nanos() >= 100_000_000) {
                    restart.complete(report);
                }
            });

            server.ask(world -> new CompletableFuture<>()
                    .completeOnTimeout(true, 100, TimeUnit.MILLISECONDS)
                    .join());

            assertThat(done(restart).late()).isTrue();
            assertThat(server.get("/metrics").body())
                    .containsPattern("teem_tick_restarts_total [1-9]")
                    .containsPattern("teem_tick_overruns_total [1-9]");
        }
    }

    @Test
    void aRestartKeepsPlayersTokensSavedCreaturesAndBatchKeys() throws Exception {
        try (var server = TestServer.start(folder, MEADOW)) {
            String token = server.token("ann", Role.PLAYER);
            var ann = server.raw("ann", Role.PLAYER);
            long id = ann.welcome().getPlayer();
            var gift = message("host {key: 'gift' commands {" + GIFT + "}}", id);
            var host = server.raw("host", Role.HOST);
            host.request(gift);
            long boar = host.run(command("spawn {space: 'meadow' archetype: 'boar' saved: true at %s}", at(3, 64, 3)))
                    .getId();
            ann.request(message(
                    "view {seq: 1 warp_id: %d feet %s}", ann.scope().warp().getId(), at(1, 64, 0)));

            server.restart();

            assertThat(ann.goodbye().getCode()).isEqualTo(Code.CODE_UNAVAILABLE);
            server.raw("host", Role.HOST).request(gift);
            var again = server.connect(server.client("ann", Role.PLAYER).token(token));
            done(again.subscribe(1, 0));
            assertThat(again.scope().welcome().getPlayer()).isEqualTo(id);
            assertThat(again.scope().welcome().getWarp().getFeet().getX()).isEqualTo(384);
            assertThat(again.scope().inventory()).isEqualTo(Map.of("gold", 5));
            assertThat(again.scope().entity(boar)).isPresent();
        }
    }

    @Test
    void aReplyThatWaitsForTheDiskComesBeforeTheGoodbye() throws Exception {
        try (var server = TestServer.start(folder, MEADOW)) {
            long id = server.raw("ann", Role.PLAYER).welcome().getPlayer();
            var host = server.raw("host", Role.HOST);
            host.welcome();

            host.send(message("request_id: 5 host {commands {" + GIFT + "}}", id));
            // The stop follows the very tick that ran the batch, or the next.
            while (server.ask(world ->
                    world.players().playerCache().find(id).inventory().items().isEmpty())) {
                Thread.onSpinWait();
            }
            assertThat(server.server().stop()).isZero();

            assertThat(host.reply(5).getResults(0).getInventoryMap()).isEqualTo(Map.of("gold", 5));
            assertThat(host.goodbye().getCode()).isEqualTo(Code.CODE_UNAVAILABLE);
        }
    }

    @Test
    void aBrokenInvariantStopsTheServerBeforeItsTickReachesTheDiskOrAClient() throws Exception {
        var doomed = TestServer.start(folder, MEADOW);
        Command broken = context -> {
            Invariant.check(false, "boars can fly");
            return Result.DONE;
        };
        try (var log = new LogCapture();
                var ann = doomed.raw("ann", Role.PLAYER)) {
            var gift = new ChangeInventoryCommand(ann.welcome().getPlayer(), Map.of("gold", 5));

            var answer = doomed.server().worldHandle().submit(List.of(gift, broken));

            assertThat(done(doomed.server().ended())).isOne();
            assertThat(done(answer).refusal().code()).isEqualTo(Refusal.Code.UNAVAILABLE);
            assertThat(ann.goodbye().getCode()).isEqualTo(Code.CODE_UNAVAILABLE);
            assertThat(ann.scope().inventory()).isEmpty();
            assertThat(log.lines())
                    .anySatisfy(line ->
                            assertThat(line).contains("version", "tick", "seed 7", "boars can fly", "Tick.run"));
        }
        try (var server = TestServer.start(folder, MEADOW)) {
            assertThat(server.player("ann").scope().inventory()).isEmpty();
        }
    }

    @Test
    void aQuestionThatThrowsFailsAloneAndAStoppedDeskLeavesNobodyWaiting() throws Exception {
        try (var server = TestServer.start(folder, MEADOW)) {
            WorldHandle worldHandle = server.server().worldHandle();
            assertThatThrownBy(() -> server.ask(world -> List.of().get(1)))
                    .hasCauseInstanceOf(IndexOutOfBoundsException.class);
            assertThat(done(worldHandle.submit(List.of(new ConsoleCommands.Save())))
                            .results())
                    .containsExactly(Result.DONE);

            server.server().stop();

            assertThat(done(worldHandle.submit(List.of())).refusal().code()).isEqualTo(Refusal.Code.UNAVAILABLE);
            assertThat(List.of(
                            worldHandle.query(world -> 1),
                            worldHandle.reload(),
                            worldHandle.backup(folder.resolve("late"))))
                    .allSatisfy(late -> assertThatThrownBy(() -> done(late))
                            .hasCauseInstanceOf(WorldHandle.DeclinedException.class));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"TCP", "WebSocket", "admin"})
    void aPortInUseLeavesNothingBehind(String which) throws Exception {
        try (var log = new LogCapture();
                var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            int port = taken.getLocalPort();
            var ports = new Ports(
                    "127.0.0.1",
                    which.equals("TCP") ? port : 0,
                    which.equals("WebSocket") ? port : 0,
                    "127.0.0.1",
                    which.equals("admin") ? port : 0);

            assertThatThrownBy(() ->
                            Server.start(TestServer.options(folder, MEADOW).with(ports)))
                    .isInstanceOf(StartException.class)
                    .hasMessage("cannot open the %s port 127.0.0.1:%d: it is already in use", which, port);

            assertThat(folder.resolve("data")).doesNotExist();
            assertThat(log.lines()).isEmpty();
        }
    }

    @Test
    void aRefusedFolderGetsNoSecret() throws Exception {
        var secret = Map.of(Secrets.VARIABLE, "s".repeat(32));
        try (var server = TestServer.start(folder, MEADOW, options -> options.withEnvironment(secret))) {
            assertThatThrownBy(() -> Server.start(TestServer.options(folder, MEADOW)))
                    .isInstanceOf(StartException.class)
                    .hasMessageContaining("in use");
            assertThat(server.player("ann").isConnected()).isTrue();
        }
        var reseeded = TestServer.options(folder, MEADOW.replace("seed: 7", "seed: 8"));

        assertThatThrownBy(() -> Server.start(reseeded))
                .isInstanceOf(StartException.class)
                .hasMessageContaining("seed");

        assertThat(folder.resolve("data").resolve(Secrets.FILE_NAME)).doesNotExist();
        assertThat(Server.start(reseeded.withAcceptChanges(true)).stop()).isZero();
        assertThat(folder.resolve("data").resolve(Secrets.FILE_NAME)).exists();
    }

    @Test
    void scheduledBackupsKeepTheNewest() throws Exception {
        Path backups = Files.createDirectory(folder.resolve("backups"));
        var plan = new BackupPlan(backups, Duration.ofMillis(20), 2);
        try (var log = new LogCapture();
                var server = TestServer.start(folder, MEADOW, options -> options.with(plan))) {
            until("the fifth is taken", () -> log.has("world-000005"));
            server.server().stop();
        }

        // One more may have been published, and its elder not yet deleted.
        assertThat(Backups.list(backups))
                .hasSizeBetween(2, 3)
                .noneMatch(file -> file.toString().contains("world-000003"));
    }

    @Test
    void aRestartTakesNoBackupBeforeItsTimeAndOneOnRequestRestores() throws Exception {
        Path backups = Files.createDirectory(folder.resolve("backups"));
        var plan = new BackupPlan(backups, Duration.ofHours(1), 7);
        try (var log = new LogCapture();
                var server = TestServer.start(folder, MEADOW, options -> options.with(plan))) {
            until("the first is taken", () -> log.has("Backed up"));
            server.restart();
            server.raw("host", Role.HOST)
                    .run(command(GIFT, server.raw("ann", Role.PLAYER).welcome().getPlayer()));

            Path file = done(server.server().worldHandle().backup(null));

            assertThat(Backups.list(backups)).hasSize(2).endsWith(file);
        }
        Backups.restore(backups, folder.resolve("copy/data"));
        try (var copy = TestServer.start(folder.resolve("copy"), MEADOW)) {
            assertThat(copy.player("ann").scope().inventory()).isEqualTo(Map.of("gold", 5));
            assertThatThrownBy(() -> done(copy.server().worldHandle().backup(null)))
                    .hasMessageContaining("--backup-dir");
        }
    }
}
