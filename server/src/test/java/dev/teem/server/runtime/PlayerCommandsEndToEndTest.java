package dev.teem.server.runtime;

import static dev.teem.server.runtime.TestServer.done;
import static dev.teem.server.runtime.TestServer.until;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.teem.client.Batch;
import dev.teem.client.DataKeys;
import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.protocol.v1.Ban;
import dev.teem.protocol.v1.HostCommand;
import dev.teem.protocol.v1.PlayerInfo;
import dev.teem.protocol.v1.Welcome;
import dev.teem.server.replay.Replay;
import dev.teem.storage.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Finding, banning and erasing players over real sockets, with the real store. */
class PlayerCommandsEndToEndTest {
    /** A universe with room for two holdings. */
    static final String UNIVERSE = TestServer.MEADOW.replace("{build: true}", "{pet: hound}") + """
            species: {yeti: {homeworld: dungeon}}
            universe:
              size: [9, 9]
              holdings_per_system: 2
              galaxies: {core: {at: [0, 0], size: [2, 2], tile: {size: [2, 2], system_size: 2, fill: 1}}}
            """;

    /** Every name and value of the player who is erased contains this. */
    private static final String MARK = "lovelace";

    @TempDir
    Path folder;

    /** Returns every key and value of a stopped server's store, one record to a string. */
    private List<String> scanStore() {
        var records = new ArrayList<String>();
        try (var store = Store.open(folder.resolve("data"))) {
            store.scan(
                    new byte[0],
                    (key, value) -> records.add(new String(key, ISO_8859_1) + new String(value, ISO_8859_1)));
        }
        return records;
    }

    private static Batch addEveryKindOfRecord(Batch batch, Welcome player) {
        long id = player.getPlayer();
        String home = player.getHomeworld().getSpace();
        var value = ByteString.copyFromUtf8(MARK + batch.hashCode());
        return batch.putData(DataKeys.ofPlayer(id, MARK + "-diary"), value)
                .putAndSendData(DataKeys.ofPlayer(id, MARK + "-quest"), value)
                .putData(DataKeys.ofSpace(home, "sign"), value)
                .setAttribute(id, "title", value)
                .fill(home, new Point(5, 20, 5), new Point(5, 20, 5), "stone")
                .getData(DataKeys.ofPlayer(id, MARK + "-diary"))
                .findPlayer("ada " + MARK);
    }

    @ParameterizedTest(name = "online: {0}")
    @ValueSource(booleans = {true, false})
    void afterADeletionTheStoreHoldsNothingOfThePlayerAndTheRingUsesTheirSystemAgain(boolean online) throws Exception {
        Welcome ada;
        try (var server = TestServer.start(folder, UNIVERSE)) {
            ada = server.player("ada " + MARK).scope().welcome();
            done(addEveryKindOfRecord(server.host().batch().key("first"), ada)
                    .found(ada.getPlayer(), ada.getHomeworld().getSystem())
                    .sendOrFail());
        }
        String home = ada.getHomeworld().getSpace();
        assertThat(scanStore()).filteredOn(record -> record.contains(MARK)).hasSizeGreaterThanOrEqualTo(7);

        try (var server = TestServer.start(folder, UNIVERSE)) {
            assertThatThrownBy(() -> server.player("bob")).hasMessageContaining("No system in the universe has room");
            var host = server.host();
            var deletion = host.batch().key("second");
            if (online) {
                server.player("ada " + MARK);
                addEveryKindOfRecord(deletion, ada);
            }
            done(deletion.deletePlayer(ada.getPlayer()).sendOrFail());

            assertThat(done(host.batch().key("first").send()).toString())
                    .doesNotContain(MARK)
                    .contains("deleted");
            assertThat(server.player("bob").scope().welcome().getHomeworld().getSystem())
                    .isEqualTo(ada.getHomeworld().getSystem());
        }

        var left = scanStore();
        // Bob's homeworld has a longer id, which begins with the same digit.
        assertThat(left)
                .noneMatch(Pattern.compile(MARK + "|" + home + "(?![0-9]{3})").asPredicate());
        assertThat(left)
                .as("the holdings")
                .filteredOn(record -> record.startsWith("O"))
                .hasSize(1);
    }

    @Test
    void aTimedBanEndsByTheClockAndTheRunReplaysLater() throws Exception {
        Path recording = folder.resolve("run.rec");
        try (var server = TestServer.start(folder, UNIVERSE, options -> options.withRecording(recording))) {
            var host = server.host();
            long id = server.player("ada").scope().welcome().getPlayer();
            var banned =
                    done(host.batch().ban("ada", 1, "spam").findPlayer("ada").sendForResult());
            assertThat(banned.getPlayer())
                    .isEqualTo(PlayerInfo.newBuilder()
                            .setId(id)
                            .setSubject("ada")
                            .setSpace("home-" + id)
                            .setBanned(true)
                            .build());

            until(
                    "the ban ends",
                    () -> !done(host.batch().findPlayer("ada").sendForResult())
                            .getPlayer()
                            .getBanned());

            server.player("ada");
            done(host.batch()
                    .setRespawn(id, "cave", new Point(0, 10, 0))
                    .deletePlayer(id)
                    .sendOrFail());
            assertThat(server.player("ada").scope().welcome().getPlayer()).isNotEqualTo(id);
        }

        var replayed = Replay.run(Files.newInputStream(recording), folder.resolve("scratch"), ticks -> {});
        assertThat(replayed.problem()).isNull();
        assertThat(replayed.ticks()).isPositive();
    }

    @Test
    void fieldsThatWouldDoNothingAreRefused() throws Exception {
        try (var server = TestServer.start(folder, TestServer.MEADOW)) {
            long id = server.player("ada").scope().welcome().getPlayer();
            var lift = Ban.newBuilder().setSubject("ada").setLift(true);

            var results = done(server.host()
                    .batch()
                    .setRespawn(id, "", new Point(0, 64, 0))
                    .add(HostCommand.newBuilder()
                            .setBan(lift.clone().setSeconds(60))
                            .build())
                    .add(HostCommand.newBuilder()
                            .setBan(lift.clone().setReason("appeal"))
                            .build())
                    .clearRespawn(id)
                    .send());

            assertThat(results)
                    .map(result -> result.getFailure().getMessage())
                    .containsExactly(
                            "a SetRespawn takes both space and at, or neither",
                            "a Ban with lift takes neither seconds nor a reason",
                            "a Ban with lift takes neither seconds nor a reason",
                            "");
        }
    }

    @Test
    void aGuestIsFoundAndBannedInAnySpellingAndTheBanSurvivesARestart() throws Exception {
        try (var server = TestServer.start(folder, TestServer.MEADOW)) {
            Supplier<TeemClient> join = () -> server.connect(
                    TeemClient.to("tcp://127.0.0.1:" + server.server().port())
                            .guest("zo\u00eb")
                            .reconnect(false));
            assertThat(join.get().isConnected()).isTrue();
            var results = done(server.host()
                    .batch()
                    .findGuest(" zoe\u0308")
                    .findPlayer("zo\u00eb")
                    .banGuest("zoe\u0308 ", 0, "spam")
                    .banGuest("  ", 0, "")
                    .ban("bob", 0, "x".repeat(1025))
                    .send());

            assertThat(results.get(0).getPlayer().getSubject()).isEqualTo("zo\u00eb");
            assertThat(results)
                    .map(result -> result.getFailure().getCode().name())
                    .containsExactly(
                            "CODE_UNSPECIFIED", "CODE_NOT_FOUND", "CODE_UNSPECIFIED", "CODE_MALFORMED", "CODE_LIMIT");
            server.restart();
            assertThatThrownBy(join::get).hasMessageContaining("Banned: spam");
        }
    }
}
