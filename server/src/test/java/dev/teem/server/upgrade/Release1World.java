package dev.teem.server.upgrade;

import static dev.teem.server.runtime.TestServer.done;
import static dev.teem.server.runtime.TestServer.until;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.teem.client.Batch;
import dev.teem.client.ClientBuilder;
import dev.teem.client.Entity;
import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.protocol.v1.Admit;
import dev.teem.protocol.v1.Chunk;
import dev.teem.protocol.v1.EntityState;
import dev.teem.protocol.v1.PutColumn;
import dev.teem.protocol.v1.Result;
import dev.teem.protocol.v1.Spawn;
import dev.teem.protocol.v1.Stats;
import dev.teem.protocol.v1.Welcome;
import dev.teem.server.auth.Role;
import dev.teem.server.cli.TeemProcess;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Plays the world that {@link Release1WorldTest} opens. It was run against the jar of release 1, and its output is
 * among this package's resources. Those files are never replaced.
 *
 * <p>The arguments are the ports for TCP and for the console of a server on loopback, and a folder for the backup and
 * {@code facts.properties}. The server has this package's {@code world.yaml}, {@code --guests} and {@link
 * TeemProcess#SECRET}. The first run builds the world, and the server is then stopped and started. The second run pays
 * wages and takes the backup, and the server is then killed.
 */
final class Release1World {
    /** "Zoë" with the diaeresis as a character of its own. */
    static final String DECOMPOSED_ZOE = "Zoe\u0308";

    /** Guests whose names a later release would trim or normalize. The guest at index i has i + 1 shells. */
    static final List<String> GUESTS = List.of("kit", "kit ", "ann ", DECOMPOSED_ZOE);

    static final ByteString QUEST = ByteString.copyFrom(new byte[] {0, -1, 7});
    static final Stats STRONG =
            Stats.newBuilder().setMaxHealth(50).setDamage(9).setArmor(2).build();

    /** A system that is far from the spawn ring. Ada has all four of its holdings. */
    static final String FULL_SYSTEM = "core/near/2_2";

    private final int port;
    private final int adminPort;

    /** The ids and places that the server chose. */
    private final Map<String, Object> facts = new TreeMap<>();

    private final TeemClient host;

    private Release1World(int port, int adminPort) {
        this.port = port;
        this.adminPort = adminPort;
        host = connect(client().token(TeemProcess.token("host", Role.HOST)));
    }

    public static void main(String[] args) throws IOException {
        var world = new Release1World(Integer.parseInt(args[0]), Integer.parseInt(args[1]));
        Path factsFile = Path.of(args[2], "facts.properties");
        if (Files.exists(factsFile)) {
            world.payWages();
            world.console("backup " + args[2]);
        } else {
            world.play();
            Files.write(
                    factsFile,
                    world.facts.entrySet().stream().map(Object::toString).toList());
        }
    }

    /** A batch that pays, spawns and fails, so that its results have an inventory, an id and a failure. */
    static Batch questReward(TeemClient host, long player) {
        return host.batch()
                .key("quest-7")
                .changeInventory(player, Map.of("gold", 100))
                .spawn(saved("glade", "boar", new Point(30.5, 64, -10.5)))
                .changeInventory(player, Map.of("gem", -1));
    }

    static Batch wage(TeemClient host, long player, int day) {
        return host.batch().key("wage-" + day).changeInventory(player, Map.of("gold", 1));
    }

    private void play() {
        console("spawner closed-sty disable");
        console("spawner razed-sty delete");
        console("switch ambient_spawning off");
        addGuests();
        TeemClient ada = join("ada", client().token(TeemProcess.token("ada", Role.PLAYER)));
        TeemClient bo =
                join("bo", client().token(TeemProcess.token("bo", Role.PLAYER)).species("yeti"));
        TeemClient kit = join("kit", client().token(TeemProcess.token("kit", Role.PLAYER)));
        done(host.batch().changeInventory(id("kit"), Map.of("pearl", 1)).sendOrFail());
        kit.close();

        done(ada.travel("glade"));
        until("Ada is in the glade", () -> ada.scope().warp().getSpace().equals("glade"));
        done(ada.subscribe(3, 1));
        ada.view(Point.of(ada.scope().warp().getFeet()), 90, 0);
        equip(ada);
        populateGlade(ada);
        editTerrain(ada);
        createSpaces();
        payReward();
        bo.close();
        console("save");
    }

    private void addGuests() {
        for (int i = 0; i < GUESTS.size(); i++) {
            try (TeemClient guest = join("guest" + i, client().guest(GUESTS.get(i)))) {
                long id = guest.scope().welcome().getPlayer();
                done(host.batch().changeInventory(id, Map.of("shell", i + 1)).sendOrFail());
            }
        }
    }

    private void equip(TeemClient ada) {
        var batch = host.batch()
                .changeInventory(id("ada"), Map.of("apple", 3, "meat", 12))
                .setAttribute(id("ada"), "quest", QUEST)
                .setStats(id("ada"), STRONG);
        for (int i = 0; i < 4; i++) {
            batch.found(id("ada"), FULL_SYSTEM);
        }
        done(batch.sendOrFail());
        spawn("tamed", "glade", "boar", new Point(2.5, 64, 0.5));
        done(ada.tame(id("tamed"), "Trüffel"));
    }

    private void populateGlade(TeemClient ada) {
        spawn("champion", "glade", "boar", new Point(30.5, 64, 0.5));
        spawn("patient", "glade", "boar", new Point(20.5, 64, 18.5));
        spawn("lodger", "glade", "boar", new Point(20.5, 64, 16.5));
        spawn("wagon", "glade", "wagon", new Point(40.5, 64, 0.5));
        spawn("cart", "glade", "wagon", new Point(44.5, 64, 0.5));
        spawn("passenger", "glade", "boar", new Point(48.5, 64, 0.5));
        var state = EntityState.newBuilder().setName("Rüdiger").setHealth(33).putAttributes("quest", QUEST);
        done(host.batch()
                .setStats(id("champion"), STRONG)
                .setState(id("champion"), state.build())
                .damage(id("patient"), 4)
                .admit(held("patient").setBuilding("clinic").setAsPatient(true).build())
                .admit(held("lodger").setBuilding("clinic").build())
                .admit(held("passenger").setCarrier(id("cart")).build())
                .admit(held("cart").setCarrier(id("wagon")).build())
                .sendOrFail());

        var residents = new TreeSet<Long>();
        until("every resident has come out", () -> {
            residents.addAll(ids(ada, "villager"));
            return residents.size() == 3;
        });
        facts.put("residents", residents.stream().map(String::valueOf).collect(Collectors.joining(",")));

        until("the sty is full", () -> styBoars(ada).size() == 2);
        List<Long> boars = styBoars(ada);
        console("kill " + boars.get(0));
        facts.put("sty-boar", boars.get(1));
    }

    private static List<Long> styBoars(TeemClient ada) {
        return ada.scope().entities().stream()
                .filter(entity -> entity.pointAt(0).x() < -40)
                .map(Entity::id)
                .toList();
    }

    private void editTerrain(TeemClient ada) {
        done(ada.setBlock(new Point(0, 64, -2).cell(), "glass"));
        done(ada.setBlock(new Point(-2, 63, 0).cell(), "air"));
        var floor = Chunk.newBuilder()
                .setOrigin(new Point(0, 0, 0).cell())
                .addAllPalette(List.of("stone", "glass"))
                .addAllRuns(List.of(0, 3840, 1, 256));
        done(host.batch()
                .fill("glade", new Point(-20, 64, -20), new Point(-10, 70, -10), "stone")
                .fill("home-" + id("bo"), new Point(3, 120, 3), new Point(5, 120, 5), "glass")
                .putColumn(PutColumn.newBuilder()
                        .setSpace("sketch")
                        .setOrigin(new Point(0, 0, 0).cell())
                        .addChunks(floor)
                        .build())
                .sendOrFail());
    }

    private void createSpaces() {
        done(host.batch()
                .createSpace("crypt", "dungeon", 5)
                .fill("crypt", new Point(4, 20, 4), new Point(4, 22, 4), "glass")
                .createSpace("ruin", "dungeon")
                .sendOrFail());
        spawn("boss", "crypt", "boar", new Point(8.5, 20, 8.5));
        console("spawner crypt/lair disable");
        done(host.batch().deleteSpace("ruin").sendOrFail());
    }

    private void payReward() {
        List<Result> results = done(questReward(host, id("ada")).send());
        facts.put("reward", results.get(1).getId());
        facts.put("reward.failure", results.get(2).getFailure().getMessage());
    }

    private void payWages() {
        try (TeemClient ada = connect(client().token(TeemProcess.token("ada", Role.PLAYER)))) {
            for (int day = 1; day <= 20; day++) {
                done(wage(host, ada.scope().welcome().getPlayer(), day).sendOrFail());
            }
        }
    }

    private TeemClient join(String name, ClientBuilder builder) {
        TeemClient player = connect(builder);
        Welcome welcome = player.scope().welcome();
        done(player.subscribe(1, 0));
        until("the first pet is there", () -> ids(player, "hound").size() == 1);
        facts.put(name, welcome.getPlayer());
        facts.put(name + ".hound", ids(player, "hound").get(0));
        facts.put(name + ".system", welcome.getHomeworld().getSystem());
        facts.put(name + ".protected", welcome.getHomeworld().getProtectedUntilTick());
        return player;
    }

    static List<Long> ids(TeemClient client, String archetype) {
        return client.scope().entities().stream()
                .filter(entity -> entity.archetype().equals(archetype))
                .map(Entity::id)
                .toList();
    }

    private void spawn(String name, String space, String archetype, Point at) {
        facts.put(
                name,
                done(host.batch().spawn(saved(space, archetype, at)).sendOrFail())
                        .get(0)
                        .getId());
    }

    private static Spawn saved(String space, String archetype, Point at) {
        return Spawn.newBuilder()
                .setSpace(space)
                .setArchetype(archetype)
                .setAt(at.toPosition())
                .setSaved(true)
                .build();
    }

    private Admit.Builder held(String name) {
        return Admit.newBuilder().setId(id(name)).setHold(true);
    }

    private long id(String name) {
        return (Long) Objects.requireNonNull(facts.get(name), name);
    }

    private ClientBuilder client() {
        return TeemClient.to("tcp://127.0.0.1:" + port).reconnect(false);
    }

    private static TeemClient connect(ClientBuilder builder) {
        TeemClient client = builder.build();
        done(client.connect());
        return client;
    }

    private void console(String command) {
        var request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + adminPort + "/console"))
                .header("Authorization", "Bearer " + TeemProcess.token("operator", Role.ADMIN))
                .POST(HttpRequest.BodyPublishers.ofString(command));
        var response =
                done(HttpClient.newHttpClient().sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()));
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    }
}
