package dev.teem.server.save;

import static dev.teem.server.save.PersistenceFixture.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.client.ClientListener;
import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.protocol.v1.Admit;
import dev.teem.protocol.v1.Appear;
import dev.teem.protocol.v1.Box;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Fill;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.HostCommand;
import dev.teem.protocol.v1.Spawn;
import dev.teem.server.auth.Role;
import dev.teem.server.core.population.spawner.SavedSpawner;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The real process, stopped at chosen moments. */
@Timeout(180)
class RestartsTest {
    private static final int DELAY_TICKS = 140;
    private static final Point DOOR = new Point(10.5, 64, 10.5);

    @TempDir
    Path root;

    /** All that the hosts have heard, through restarts. */
    private final List<Frame> frames = new CopyOnWriteArrayList<>();

    private record Sighting(long tick, Appear appear) {}

    private TeemClient listeningHost(ProcessFixture fixture) {
        var host = fixture.connect("game", Role.HOST);
        host.addListener(new ClientListener() {
            @Override
            public void onFrame(Frame frame) {
                frames.add(frame);
            }
        });
        host.listen().join();
        return host;
    }

    private List<Sighting> sightings(Appear.Cause cause) {
        return frames.stream()
                .flatMap(frame ->
                        frame.getEventsList().stream().map(event -> new Sighting(frame.getTick(), event.getAppeared())))
                .filter(sighting -> sighting.appear().getCause() == cause)
                .toList();
    }

    private List<Sighting> spawned(String archetype) {
        return sightings(Appear.Cause.CAUSE_SPAWNED).stream()
                .filter(sighting -> sighting.appear().getArchetype().equals(archetype))
                .toList();
    }

    private OptionalLong tickOfDeath() {
        return frames.stream()
                .filter(frame -> frame.getEventsList().stream()
                        .anyMatch(event -> event.getHit().getFatal()))
                .mapToLong(Frame::getTick)
                .findFirst();
    }

    @Test
    void aKilledCreatureReturnsOnceAndOnTimeThroughASigkillAndASigterm() throws IOException {
        var files = ProcessFixture.MEADOW.stream()
                .map(file -> file.replace("10m", "" + DELAY_TICKS))
                .toList();
        try (var fixture = new ProcessFixture(root, files)) {
            fixture.start();
            var host = listeningHost(fixture);
            var ann = fixture.joinMeadow("ann");
            long hare = ProcessFixture.awaitOne(ann, "hare");
            host.batch()
                    .damage(ProcessFixture.awaitOne(ann, "troll"), 1000)
                    .sendOrFail()
                    .join();
            until(() -> tickOfDeath().isPresent());
            fixture.kill();
            var spawners = DiskContents.of(fixture.data).meadow().spawners();

            fixture.start();
            var gone = fixture.connect("game", Role.HOST)
                    .batch()
                    .remove(hare)
                    .send()
                    .join();
            assertThat(gone.get(0).getFailure().getCode()).isEqualTo(Failure.Code.CODE_NOT_FOUND);
            long signaled = System.nanoTime();
            assertThat(fixture.teem().terminate()).isZero();
            assertThat(Duration.ofNanos(System.nanoTime() - signaled)).isLessThan(Duration.ofSeconds(5));

            fixture.start();
            var lastHost = listeningHost(fixture);
            fixture.joinMeadow("ann");
            long due = tickOfDeath().orElseThrow() + DELAY_TICKS;
            until(() -> lastHost.scope().tick() > due + 20);
            fixture.kill();

            var left = DiskContents.of(fixture.data);
            assertThat(spawned("troll")).hasSize(2);
            assertThat(spawned("troll").get(1).tick()).as("within one cadence").isBetween(due, due + 6);
            assertThat(left.creatures("troll"))
                    .containsExactly(spawned("troll").get(1).appear().getId());
            assertThat(left.meadow().spawners())
                    .map(SavedSpawner::id)
                    .hasSize(2)
                    .isEqualTo(spawners.stream().map(SavedSpawner::id).toList());
            assertThat(sightings(Appear.Cause.CAUSE_SPAWNED))
                    .map(sighting -> sighting.appear().getId())
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void whatWasAcknowledgedOutlastsASigkill() throws IOException {
        try (var fixture = new ProcessFixture(root, ProcessFixture.MEADOW)) {
            fixture.start();
            var host = fixture.connect("game", Role.HOST);
            var ann = fixture.joinMeadow("ann");
            long annId = ann.scope().welcome().getPlayer();
            long hare = ProcessFixture.awaitOne(ann, "hare");
            host.batch()
                    .teleport(hare, "meadow", new Point(1.5, 64, 1.5))
                    .changeInventory(annId, Map.of("apple", 1))
                    .sendOrFail()
                    .join();
            ann.tame(hare, "Fiver").join();
            var guests = lockThreeIntoTheInn(host);
            var paid = host.batch()
                    .key("quest-1")
                    .changeInventory(annId, Map.of("coin", 5))
                    .sendOrFail()
                    .join();
            fixture.kill();

            fixture.start();
            var nextHost = listeningHost(fixture);
            var annAgain = fixture.joinMeadow("ann");
            assertThat(nextHost.batch()
                            .key("quest-1")
                            .changeInventory(annId, Map.of("coin", 5))
                            .sendOrFail()
                            .join())
                    .isEqualTo(paid);
            assertThat(nextHost.batch()
                            .changeInventory(annId, Map.of())
                            .sendOrFail()
                            .join()
                            .get(0)
                            .getInventoryMap())
                    .isEqualTo(Map.of("coin", 5));
            until(() -> annAgain.scope().entity(hare).isPresent());
            assertThat(annAgain.scope().entity(hare).orElseThrow().state().getOwner())
                    .isEqualTo(annId);

            long overdue = nextHost.scope().welcome().getTick() + 30;
            until(() -> nextHost.scope().tick() > overdue);
            assertThat(sightings(Appear.Cause.CAUSE_RELEASED)).isEmpty();
            nextHost.batch().add(fillDoorway("air")).sendOrFail().join();
            until(() -> sightings(Appear.Cause.CAUSE_RELEASED).size() >= guests.size());
            assertThat(sightings(Appear.Cause.CAUSE_RELEASED))
                    .map(sighting -> sighting.appear().getId())
                    .isEqualTo(guests);
        }
    }

    /** Gives them in the order in which they are to leave, which is not that of their ids. */
    private static List<Long> lockThreeIntoTheInn(TeemClient host) {
        var guests = new ArrayList<Long>();
        var lockIn = host.batch();
        for (int priority = 3; priority > 0; priority--) {
            var spawn = Spawn.newBuilder()
                    .setSpace("meadow")
                    .setArchetype("post")
                    .setAt(DOOR.toPosition())
                    .setSaved(true);
            long id = host.batch()
                    .add(HostCommand.newBuilder().setSpawn(spawn))
                    .sendOrFail()
                    .join()
                    .get(0)
                    .getId();
            lockIn.add(HostCommand.newBuilder()
                    .setAdmit(Admit.newBuilder()
                            .setId(id)
                            .setBuilding("inn")
                            .setTimer(5)
                            .setPriority(priority)));
            guests.add(0, id);
        }
        lockIn.add(fillDoorway("stone")).sendOrFail().join();
        return guests;
    }

    private static HostCommand.Builder fillDoorway(String block) {
        var box = Box.newBuilder()
                .setMin(DOOR.plus(-2, 0, -2).cell())
                .setMax(DOOR.plus(2, 4, 2).cell());
        return HostCommand.newBuilder()
                .setFill(Fill.newBuilder().setSpace("meadow").setBox(box).setBlock(block));
    }

    @Test
    void aSecondServerOnTheFolderIsRefusedAndTheFirstGoesOn() throws IOException {
        try (var fixture = new ProcessFixture(root, ProcessFixture.MEADOW)) {
            fixture.start();
            try (var second = fixture.launch()) {
                assertThat(second.exitCode()).isEqualTo(1);
                assertThat(second.output().lines()).singleElement().asString().contains(fixture.data + " is in use");
            }

            fixture.console("save");
        }
    }
}
