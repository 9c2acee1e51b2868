package dev.teem.server.admin;

import static dev.teem.server.runtime.TestServer.done;
import static dev.teem.server.runtime.TestServer.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.teem.client.DataKeys;
import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.client.TeemException;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Spawn;
import dev.teem.protocol.v1.Stats;
import dev.teem.server.LogCapture;
import dev.teem.server.admin.console.Console;
import dev.teem.server.auth.Role;
import dev.teem.server.runtime.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The console's commands about single players, on one real server. Each test uses names of its own. */
class PlayerConsoleTest {
    private static TestServer server;
    private static AdminHttpClient admin;
    private static TeemClient host;

    @BeforeAll
    static void start(@TempDir Path folder) {
        server = TestServer.start(folder, TestServer.MEADOW);
        admin = ConsoleFixtures.adminClient(server, Role.ADMIN);
        host = server.host();
    }

    @AfterAll
    static void stop() throws Exception {
        server.close();
    }

    private static TeemClient guest(String name) {
        return server.connect(TeemClient.to("tcp://127.0.0.1:" + server.server().port())
                .guest(name)
                .reconnect(false));
    }

    private static void assertBanned(ThrowingCallable join, String reason) {
        assertThatThrownBy(join).cause().isInstanceOfSatisfying(TeemException.class, refused -> {
            assertThat(refused.code()).isEqualTo(Failure.Code.CODE_FORBIDDEN);
            assertThat(refused.failure().getMessage()).endsWith(reason);
        });
    }

    @Test
    void playerShowsEverythingAboutSomebodyOnlineOrNot() {
        var client = server.player("ada lovelace");
        long id = ConsoleFixtures.idOf(client);
        done(host.batch()
                .changeInventory(id, Map.of("gold", 7))
                .putData(DataKeys.ofPlayer(id, "quest"), ByteString.copyFromUtf8("stage\n2"))
                .putData(DataKeys.ofPlayer(id, "secret"), ByteString.copyFromUtf8("\033[2J"))
                .setAttribute(id, "title", ByteString.copyFromUtf8("Countess"))
                .setStats(id, Stats.newBuilder().setArmor(3).build())
                .setRespawn(id, "cave", new Point(1.5, 10, 2.5))
                .spawn(Spawn.newBuilder()
                        .setSpace("meadow")
                        .setArchetype("hound")
                        .setOwner(id)
                        .setAt(new Point(1, 64, 1).toPosition())
                        .build())
                .sendOrFail());

        var export = admin.json("player ada lovelace");

        assertThat(Stream.of(
                                "/id",
                                "/online",
                                "/inventory/gold",
                                "/respawn/space",
                                "/avatar/stats/armor",
                                "/avatar/attributes/title/value",
                                "/pets/0/type",
                                "/data/0/value",
                                "/data/1/encoding",
                                "/data/1/value")
                        .map(path -> export.at(path).asString()))
                .containsExactly(
                        "" + id, "true", "7", "cave", "3", "Countess", "hound", "stage\n2", "base64", "G1sySg==");
        assertThat(admin.text("player " + id)).contains("stage\\u000a2").doesNotContain("\033");
        client.close();
        until("Ada is offline", () -> !admin.json("player " + id).get("online").asBoolean());
        assertThat(admin.json("player " + id).get("data")).isEqualTo(export.get("data"));
    }

    @Test
    void muchDataComesInPagesThatTogetherHoldEveryValueOnce() {
        long id = ConsoleFixtures.idOf(server.player("hoarder"));
        var names = IntStream.range(0, 100).mapToObj(i -> "säck " + i).toList();
        var batch = host.batch();
        names.forEach(name -> batch.putData(DataKeys.ofPlayer(id, name), ByteString.copyFromUtf8("x")));
        done(batch.sendOrFail());
        for (String name : names.subList(70, 74)) {
            done(host.batch()
                    .putData(DataKeys.ofPlayer(id, name), ByteString.copyFrom(new byte[1 << 20]))
                    .sendOrFail());
        }

        var first = admin.json("player hoarder");
        var second = admin.json(first.get("next").asString());

        assertThat(second.get("next").isNull()).isTrue();
        assertThat(Stream.of(first, second).flatMap(page -> page.get("data").findValuesAsString("name").stream()))
                .containsExactlyElementsOf(names);
    }

    @Test
    void aPageIsMeasuredWithItsEscapes() {
        long id = ConsoleFixtures.idOf(server.player("poet"));
        var blankLines = ByteString.copyFromUtf8("\n".repeat(1 << 20));
        done(host.batch()
                .putData(DataKeys.ofPlayer(id, "a"), blankLines)
                .putData(DataKeys.ofPlayer(id, "b"), blankLines)
                .sendOrFail());

        assertThat(admin.text("player poet").length()).isBetween(6 << 20, 7 << 20);
        assertThat(admin.json("player poet").get("next").asString()).isEqualTo("player id:" + id + " from 62");
    }

    @Test
    void aBanDisconnectsIsListedAndCanBeLifted() {
        var eve = server.player("eve online");

        assertThat(admin.text("ban \"eve online\" 2h sold gold"))
                .isEqualTo("Banned token:\"eve online\" for 7200 s.\n");

        until("Eve is disconnected", () -> !eve.isConnected());
        assertBanned(() -> server.player("eve online"), "sold gold");
        var ban = admin.json("bans eve").get("bans").get(0);
        assertThat(Duration.between(
                        Instant.parse(ban.get("since").asString()),
                        Instant.parse(ban.get("until").asString())))
                .hasHours(2);
        assertThat(admin.json("player eve online").get("ban")).isEqualTo(ban);

        admin.text("unban " + ConsoleFixtures.idOf(eve));
        server.player("eve online");
        assertThat(admin.text("bans eve")).isEqualTo("bans: none\n");
    }

    @Test
    void aNameThatNobodyHasIsBannedForTokensAndForGuestsInAnySpelling() {
        admin.text("ban zoe\u0308 bot");

        assertBanned(() -> server.player("zoe\u0308"), "bot");
        assertBanned(() -> guest(" zo\u00eb "), "bot");
        assertThat(admin.refusal("player zo\u00eb")).contains("only a ban");
        admin.text("unban guest:zo\u00eb");
        guest("zoe\u0308");
        assertBanned(() -> server.player("zoe\u0308"), "bot");
    }

    @Test
    void aDurationOfZeroDoesNotBanForGood() {
        assertThat(admin.refusal("ban trent 0m spam")).contains("must be above 0");
        assertThat(admin.text("bans trent")).isEqualTo("bans: none\n");
    }

    @Test
    void aGuestsNameThatGrowsPastTheLimitWhenNormalizedIsRefused() {
        assertThat(admin.refusal("ban " + Character.toString(0x1D160).repeat(86)))
                .contains("too long");
    }

    @Test
    void aReasonStaysTextInTheConsoleAndTheLog() {
        done(host.batch().ban("mallory", 0, "a\nb\033[2J").sendOrFail());
        assertThat(admin.text("bans mallory")).hasLineCount(2).contains("a\\u000ab\\u001b[2J");

        try (var log = new LogCapture(Console.class)) {
            admin.text("ban mallory \033[2J");
            assertThat(log.lines()).singleElement().asString().contains("\\u001b[2J");
        }
    }

    @Test
    void aNameThatFitsSeveralPlayersDeletesNobody() {
        long victim = ConsoleFixtures.idOf(server.player("victim"));
        long namesake = ConsoleFixtures.idOf(guest("" + victim));

        assertThat(admin.refusal("delete-player " + victim)).contains("several", "id:" + victim, "id:" + namesake);

        assertThat(admin.json("delete-player guest:" + victim).get("id").asLong())
                .isEqualTo(namesake);
        assertThat(admin.json("player " + victim).get("subject").asString()).isEqualTo("victim");
        assertThat(admin.refusal("player id:" + namesake)).contains("no player");
    }

    @ParameterizedTest
    @CsvSource({"PLAYER, 403", "OBSERVER, 403", "HOST, 200"})
    void onlyHostsAndAdminsSeeAPlayersDataAndOnlyAdminsChangeAnything(Role role, int export) {
        server.player("kim");

        assertThat(server.console(role, "player kim").statusCode()).isEqualTo(export);
        assertThat(Stream.of("ban kim", "unban kim", "delete-player kim"))
                .allMatch(command -> server.console(role, command).statusCode() == 403);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            player               => PLAYER is missing
            player nobody        => no player "nobody"
            delete-player nobody => no player "nobody"
            delete-player guest: => PLAYER is missing
            ban                  => Usage: ban PLAYER [DURATION] [REASON]
            ban id:99999999      => no player id:
            ban nobody 1w spam   => '1w' is not a duration
            ban nobody -5m       => '-5m' is not a duration
            ban "nobody at all   => closing quote
            ban guest:" "        => no player
            unban nobody         => is not banned
            """)
    void aWrongCommandSaysWhy(String command, String complaint) {
        assertThat(admin.refusal(command)).hasLineCount(1).contains(complaint);
    }
}
