package dev.teem.server.admin;

import static dev.teem.server.admin.ConsoleFixtures.awaitWhy;
import static dev.teem.server.admin.ConsoleFixtures.idOf;
import static dev.teem.server.admin.ConsoleFixtures.row;
import static dev.teem.server.runtime.TestServer.done;
import static dev.teem.server.runtime.TestServer.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.protocol.v1.ClaimKey;
import dev.teem.protocol.v1.CreateSpace;
import dev.teem.protocol.v1.HostCommand;
import dev.teem.protocol.v1.Reservation;
import dev.teem.protocol.v1.SetStats;
import dev.teem.protocol.v1.Stats;
import dev.teem.server.admin.logging.Logs;
import dev.teem.server.auth.Role;
import dev.teem.server.auth.Secrets;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.runtime.TestServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What each command does, to a real server. */
class ConsoleTest {
    @TempDir
    Path folder;

    private TestServer server;
    private AdminHttpClient admin;

    @BeforeEach
    void start() {
        server = TestServer.start(folder, ConsoleFixtures.WORLD);
        admin = ConsoleFixtures.adminClient(server, Role.ADMIN);
    }

    @AfterEach
    void stop() throws Exception {
        server.close();
    }

    private void restart() {
        server.restart();
        admin = ConsoleFixtures.adminClient(server, Role.ADMIN);
    }

    private JsonNode pasture() {
        return row(admin.json("spawners").get("spawners"), "key", "pasture");
    }

    private void fillThePasture() {
        server.player("ann");
        awaitWhy(admin, "pasture", "3 alive");
    }

    private List<Long> boarsOfThePasture() {
        return server.ask(world ->
                world.spaces().find("glade").systems().population().spawners().find("pasture").creatures().stream()
                        .map(Entity::id)
                        .toList());
    }

    @Test
    void statusAndPopulationCountWhatIsThere() {
        fillThePasture();
        awaitWhy(admin, "haunting", "build_up: at its cap", "2 alive");

        var status = admin.json("status");
        assertThat(status.get("creatures").toString())
                .isEqualTo("{\"ambient\":3,\"encounter\":2,\"persistent\":3,\"placed\":0,\"total\":8}");
        assertThat(status.get("players").asInt()).isEqualTo(1);
        assertThat(List.of("tick", "spawns", "chunks", "rays", "cells"))
                .allMatch(name -> status.get(name).asLong() > 0);
        assertThat(status.at("/tick_ms/max").asDouble())
                .isPositive()
                .isGreaterThanOrEqualTo(status.at("/tick_ms/mean").asDouble());
        assertThat(admin.text("status"))
                .contains("creatures: ambient 3, encounter 2, persistent 3, placed 0, total 8\n");
        assertThat(admin.text("population glade").replaceAll(" +", " "))
                .contains(
                        "glade 1 3 2 3 0 0",
                        "glade category animal 3 50",
                        "glade category shy 0 -",
                        "glade spawner pasture 3 3");
        assertThat(admin.json("directors").at("/cycles/0/phase").asString()).isEqualTo("build_up");
        assertThat(admin.text("trace haunting")).contains("a wave of 2");
    }

    @Test
    void playersAreKickedByIdOrByAnUnambiguousName() {
        var ann = server.player("Ann Lee");
        var bob = server.player("bob");
        var guest = server.connect(server.client("bob", Role.PLAYER).token("").guest("bob"));
        assertThat(row(admin.json("players").get("players"), "name", "Ann Lee")
                        .get("at")
                        .toString())
                .isEqualTo("[0.5,64.0,0.5]");

        assertThat(admin.refusal("kick bob")).contains("" + idOf(bob), "" + idOf(guest));
        admin.text("kick Ann Lee");
        admin.text("kick " + idOf(guest));

        until("both are gone", () -> !ann.isConnected() && !guest.isConnected());
        assertThat(admin.json("players").get("players").findValuesAsString("id"))
                .containsExactly("" + idOf(bob));
    }

    @Test
    void aNameStaysText() {
        String name = "eve\n\033[2J\u009b" + (char) 0x202e;
        long eve = idOf(server.player(name));

        assertThat(admin.text("players")).hasLineCount(2).matches("[ -~\n]+").contains("eve\\u000a\\u001b[2J");
        assertThat(admin.text("trace " + eve)).matches("[ -~\n]+");
        assertThat(admin.send("POST", "/console", "players", "Accept", "application/json")
                        .body())
                .matches("[ -~]+\n");
        assertThat(admin.json("players").at("/players/0/name").asString()).isEqualTo(name);
    }

    @Test
    void spawnPlacesACreatureAndKillIgnoresItsArmor() {
        long tortoise = admin.json("spawn tortoise -3 64 2.25").get("id").asLong();
        var traced = admin.json("trace " + tortoise);
        assertThat(traced.get("at").toString()).isEqualTo("[-2.5,64.0,2.25]");
        assertThat(traced.get("policy").asString()).isEqualTo("placed");

        var armor = SetStats.newBuilder()
                .setId(tortoise)
                .setStats(Stats.newBuilder().setArmor(1_000_000));
        done(server.host()
                .batch()
                .add(HostCommand.newBuilder().setSetStats(armor))
                .sendOrFail());
        admin.text("kill " + tortoise);

        assertThat(admin.text("why " + tortoise)).contains("corpse");
        assertThat(admin.refusal("kill " + tortoise)).contains("dead");
    }

    @Test
    void traceTellsWhereACreatureCameFrom() {
        fillThePasture();
        long boar = boarsOfThePasture().get(0);

        var traced = admin.json("trace " + boar);
        assertThat(traced.at("/origin/made_by").asString()).isEqualTo("pasture");
        assertThat(traced.at("/origin/rule").asString()).isEqualTo("boars");
        assertThat(traced.at("/home/leash").asInt()).isPositive();
        assertThat(admin.text("why " + boar)).hasLineCount(1).contains("behavior still", "ambient, made by pasture");
        assertThat(admin.text("trace pasture")).contains("spawns_by_rule: boars 3", "made a boar", "" + boar);
    }

    @Test
    void fillEndsTheDelaysAndClearRemovesTheCreatures() {
        fillThePasture();
        admin.text("kill " + boarsOfThePasture().get(0));
        assertThat(pasture().get("delayed").asInt()).isEqualTo(1);

        admin.text("spawner pasture fill");
        awaitWhy(admin, "pasture", "3 alive", "0 delayed");
        var boars = boarsOfThePasture();
        admin.text("spawner pasture disable");
        admin.text("spawner pasture clear");

        assertThat(pasture().get("alive").asInt()).isZero();
        boars.forEach(boar -> admin.refusal("why " + boar));
    }

    @Test
    void rulingsAndTheSwitchOutlastARestart() {
        admin.text("spawner pasture delete");
        admin.text("switch ambient_spawning off");
        restart();

        assertThat(pasture().get("state").asString()).isEqualTo("deleted");
        assertThat(admin.json("status").get("spawners").asInt()).isZero();
        admin.text("spawner pasture enable");
        assertThat(admin.text("why pasture")).contains("ambient_spawning is off");
        admin.text("switch ambient_spawning on");
        fillThePasture();
    }

    @Test
    void aKeyInAMadeSpaceLoadsIt() {
        var create = CreateSpace.newBuilder().setName("crypt").setTemplate("ruin");
        done(server.host()
                .batch()
                .add(HostCommand.newBuilder().setCreateSpace(create))
                .sendOrFail());
        restart();
        assertThat(admin.text("spawners")).doesNotContain("crypt");

        assertThat(ConsoleFixtures.adminClient(server, Role.OBSERVER).text("why crypt/cellar"))
                .startsWith("crypt/cellar: asleep");

        admin.text("spawner crypt/cellar disable");
        assertThat(admin.text("spawners crypt")).hasLineCount(2).contains("crypt/cellar", "disabled");
        assertThat(admin.refusal("why crypt/celar")).contains("did you mean 'crypt/cellar'");
        assertThat(admin.json("spawn boar crypt 0 20 0").get("space").asString())
                .isEqualTo("crypt");
    }

    @Test
    void reservationsListsWhatIsHeld() {
        long holder = admin.json("spawn tortoise 1 64 1").get("id").asLong();
        long target = admin.json("spawn tortoise 2 64 1").get("id").asLong();
        var claim = Reservation.newBuilder()
                .setAction(Reservation.Action.ACTION_CLAIM)
                .setHolder(holder)
                .setKey(ClaimKey.newBuilder().setTarget(target));
        done(server.host()
                .batch()
                .add(HostCommand.newBuilder().setReservation(claim))
                .sendOrFail());

        var held = admin.json("reservations").get("reservations");
        assertThat(held)
                .hasSize(1)
                .isEqualTo(admin.json("reservations " + holder).get("reservations"));
        assertThat(row(held, "holder", "" + holder).get("key").asString()).contains("" + target);
        assertThat(admin.text("reservations " + target)).isEqualTo("reservations: none\n");
        assertThat(admin.text("trace " + holder)).contains("granted");
        until("the gauge has it", () -> admin.metrics().get("teem_reservations") == 1);
        assertThat(admin.metrics()).containsEntry("teem_reservation_outcomes_total{outcome=\"granted\"}", 1.0);
    }

    @Test
    void buildingsShowWhoIsInsideAndWhy() {
        assertThat(row(admin.json("buildings").get("buildings"), "key", "cottage")
                        .get("occupants")
                        .asInt())
                .isEqualTo(3);
        assertThat(admin.text("why cottage")).contains("asleep", "3 occupants");
        assertThat(admin.text("why clinic")).contains("empty", "4 beds");
        assertThat(admin.text("why haunting")).contains("asleep");
        long villager = admin.json("trace cottage").at("/first_occupants/0").asLong();
        assertThat(admin.text("why " + villager)).contains("inside cottage");

        server.player("ann");

        until("it has stepped out", () -> admin.json("status").get("releases").asInt() >= 3);
        assertThat(admin.json("trace cottage").get("trace").toString()).contains("" + villager);
    }

    @Test
    void aReloadIsWholeOrListsItsFaults() {
        server.write(
                ConsoleFixtures.WORLD.replace("max_alive: 3", "max_alive: 5").replace("beds", "bads"));
        assertThat(admin.refusal("reload"))
                .contains("Not reloaded")
                .containsPattern("\n.*world.yaml:\\d+:\\d+: .*bads");
        assertThat(admin.json("reload", 400).get("faults")).hasSize(1);
        assertThat(pasture().get("max_alive").asInt()).isEqualTo(3);

        server.write(ConsoleFixtures.WORLD.replace("max_alive: 3", "max_alive: 5"));
        admin.text("reload");
        assertThat(pasture().get("max_alive").asInt()).isEqualTo(5);
    }

    @Test
    void timeFollowsTheDay() {
        assertThat(admin.text("time")).matches("tick \\d+, 12:00, day\n");
        server.write(ConsoleFixtures.WORLD.replace("day_length: 0", "day_length: 24"));
        admin.text("reload");

        for (int i = 0; i < 30; i++) {
            var time = admin.json("time");
            long hour = (time.get("tick").asLong() + 12) % 24;
            assertThat(time.get("time_of_day").asString()).isEqualTo("%02d:00", hour);
            assertThat(time.get("phase").asString()).isEqualTo(hour >= 6 && hour < 18 ? "day" : "night");
        }
    }

    @Test
    void aLongListingIsCutAndCountsTheRest() {
        String more = IntStream.range(0, 600)
                .mapToObj(i -> "  p" + i + ": {spawner: field, space: glade, at: [40, 64, 0]}\n")
                .collect(Collectors.joining());
        server.write(ConsoleFixtures.WORLD.replace("placements:\n", "placements:\n" + more));
        admin.text("reload");

        assertThat(admin.text("spawners")).hasLineCount(502).endsWith("... and 101 more\n");
        assertThat(admin.json("spawners").get("spawners_omitted").asInt()).isEqualTo(101);
        assertThat(admin.text("population")).contains("entity_limit", "more\n");
    }

    @Test
    void saveAndBackupAnswerOnceTheDiskHasIt() throws IOException {
        long before = admin.json("time").get("tick").asLong();
        admin.text("save");
        until(
                "the world has heard",
                () -> admin.json("status").get("saved_tick").asLong() > before);

        var backup = Path.of(
                admin.json("backup " + folder.resolve("my backups")).get("path").asString());
        assertThat(backup).hasParent(folder.resolve("my backups")).isNotEmptyFile();

        var failed = admin.postCommand("backup " + Files.createFile(folder.resolve("a-file")));
        assertThat(failed.statusCode()).isEqualTo(503);
        assertThat(failed.body()).contains("a-file");
        assertThat(admin.metrics()).containsEntry("teem_backup_failures_total", 1.0);
    }

    @Test
    void changesAreLoggedWithoutTokenOrSecret() throws IOException {
        var written = new ByteArrayOutputStream();
        Logs.configure(Logs.Format.JSON, new PrintStream(written, false, UTF_8));
        restart();
        String secret = Files.readString(folder.resolve("data").resolve(Secrets.FILE_NAME))
                .strip();
        String token = server.token("ann", Role.ADMIN);

        server.player(token.substring(0, 10));
        new AdminHttpClient(server.server().adminPort(), token).text("spawner pasture disable");
        new AdminHttpClient(server.server().adminPort(), token + "x").postCommand("status");
        admin.refusal("kick " + secret);
        admin.refusal(token);
        admin.get("/?token=" + token);
        Logs.configure(Logs.Format.TEXT);

        assertThat(written.toString(UTF_8))
                .contains("spawner pasture disable")
                .doesNotContain(secret)
                .doesNotContain(token.split("\\.", -1));
    }
}
