package dev.teem.server.runtime;

import static dev.teem.server.runtime.MessageText.at;
import static dev.teem.server.runtime.MessageText.box;
import static dev.teem.server.runtime.MessageText.command;
import static dev.teem.server.runtime.MessageText.message;
import static java.util.Comparator.comparingDouble;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.client.Entity;
import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.protocol.v1.Appear;
import dev.teem.protocol.v1.HostCommand;
import dev.teem.protocol.v1.HostEvent;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.auth.Role;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fifty pets and five hundred drops, judged only by what a host is sent. */
class FetchEndToEndTest {
    private static final String YARD = TestServer.MEADOW
            .replace("players: {build: true}", "players: {pet: hound}")
            .replace("speed: 6, senses: 24", "speed: 80, senses: 64");
    private static final Point MIDDLE = new Point(0.5, 64, 0.5);

    /** Cells on the ground, both corners included. */
    private record Plot(int x1, int z1, int x2, int z2) {
        /** Whether a body one block wide overlaps it, by more than a rounding. */
        boolean touches(Point feet) {
            double half = 0.5 - 1 / 256.0;
            return feet.x() + half > x1 && feet.x() - half < x2 + 1 && feet.z() + half > z1 && feet.z() - half < z2 + 1;
        }
    }

    private static final Plot PEN = new Plot(14, 14, 25, 25);
    private static final List<Plot> WALLS = List.of(
            new Plot(10, -15, 10, 8),
            new Plot(-15, -11, 5, -11),
            new Plot(-14, -4, -14, 20),
            new Plot(13, 13, 26, 13),
            new Plot(13, 26, 26, 26),
            new Plot(13, 13, 13, 26),
            new Plot(26, 13, 26, 26));

    private int walksToDrops;

    @Test
    void everyReachableDropIsDeliveredOnceByOnePetThatKeepsOutOfTheWalls(@TempDir Path folder) throws Exception {
        try (var server = TestServer.start(folder, YARD)) {
            var host = server.raw("host", Role.HOST);
            WALLS.forEach(wall -> host.run(command(
                    "fill {space: 'meadow' block: 'stone' box %s}", box(wall.x1, 64, wall.z1, wall.x2, 66, wall.z2))));
            var owners = IntStream.range(0, 50)
                    .mapToObj(i -> server.player("owner-" + i))
                    .toList();
            host.run(command("listen {}"));
            host.request(message("subscribe {space: 'meadow' watch %s}", box(-60, 60, -60, 60, 70, 60)));
            host.batch(places().stream()
                    .map(place -> command(
                            "spawn {space: 'meadow' item: 'bone' at %s}",
                            at(place.cell().getX(), 64, place.cell().getZ())))
                    .toArray(HostCommand.Builder[]::new));
            var reachable = drops(host).stream()
                    .filter(drop -> !PEN.touches(drop.pointAt(0)))
                    .map(Entity::id)
                    .toList();
            assertThat(pets(host)).hasSize(50);
            assertThat(drops(host)).hasSize(500);
            assertThat(reachable).hasSize(484);

            var delivered = follow(host, reachable.size());

            assertThat(delivered).containsExactlyInAnyOrderElementsOf(reachable);
            assertThat(drops(host)).hasSize(16);
            assertThat(walksToDrops).isGreaterThan(reachable.size());
            TestServer.until(
                    "the owners have every bone",
                    () -> owners.stream().mapToInt(FetchEndToEndTest::bones).sum() == 484);
        }
    }

    /** Three blocks apart, so that the end of a walk names its drop, and clear of where the owners stand. */
    private static List<Point> places() {
        var places = new ArrayList<Point>();
        for (int x = -45; x <= 45; x += 3) {
            for (int z = -45; z <= 45; z += 3) {
                places.add(MIDDLE.plus(x, 0, z));
            }
        }
        return places.stream()
                .filter(place -> place.distanceTo(MIDDLE) > 8)
                .sorted(comparingDouble(MIDDLE::distanceTo))
                .limit(500)
                .toList();
    }

    /** Checks every tick until so many drops have been delivered, and gives their ids. */
    private List<Long> follow(RawClient host, int expected) {
        var delivered = new ArrayList<Long>();
        long lastTick = host.scope().tick() + 100 * 120;
        while (delivered.size() < expected && host.scope().tick() < lastTick) {
            var pets = pets(host);
            long since = host.scope().tick();
            var frame = host.readUpTo(ServerMessage::hasFrame).getFrame();
            for (long tick = since; tick < frame.getTick(); tick++) {
                assertClearOfWalls(pets, tick);
            }
            assertOneWalkerForEachDrop(host);
            frame.getEventsList().stream()
                    .filter(HostEvent::hasDelivery)
                    .forEach(event -> delivered.add(event.getDelivery().getDrop()));
        }
        return delivered;
    }

    private static void assertClearOfWalls(List<Entity> pets, long tick) {
        assertThat(pets.stream()
                        .map(pet -> pet.pointAt((double) tick))
                        .filter(feet -> feet.y() < 64 || WALLS.stream().anyMatch(wall -> wall.touches(feet))))
                .as("pets in solid blocks at tick %d", tick)
                .isEmpty();
    }

    private void assertOneWalkerForEachDrop(RawClient host) {
        Map<Point, Entity> walkers = new HashMap<>();
        for (Entity pet : pets(host)) {
            Point end = pet.pointAt(Double.MAX_VALUE);
            Point place = MIDDLE.plus(3 * Math.rint((end.x() - 0.5) / 3), 0, 3 * Math.rint((end.z() - 0.5) / 3));
            boolean walks = !end.equals(pet.pointAt((double) host.scope().tick()));
            if (walks && pet.state().getCarrying() == 0 && place.distanceTo(MIDDLE) > 8) {
                walksToDrops++;
                assertThat(walkers.put(place, pet))
                        .as("another than %s on its way to %s", pet, place)
                        .isNull();
            }
        }
    }

    private static List<Entity> pets(RawClient host) {
        return ofKind(host, Appear.Kind.KIND_CREATURE);
    }

    private static List<Entity> drops(RawClient host) {
        return ofKind(host, Appear.Kind.KIND_DROP);
    }

    private static List<Entity> ofKind(RawClient host, Appear.Kind kind) {
        return host.scope().entities().stream()
                .filter(entity -> entity.kind() == kind)
                .toList();
    }

    private static int bones(TeemClient owner) {
        return owner.scope().inventory().getOrDefault("bone", 0);
    }
}
