package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Cell;
import dev.teem.server.core.building.AdmitOptions;
import dev.teem.server.core.command.console.ReloadCommand;
import dev.teem.server.core.command.host.AdmitCommand;
import dev.teem.server.core.command.host.DamageCommand;
import dev.teem.server.core.command.host.RemoveCommand;
import dev.teem.server.core.command.host.ReserveCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.entity.AppearCause;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.reservation.ClaimAction;
import dev.teem.server.core.reservation.ClaimKey;
import dev.teem.server.core.space.SavedCreature;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BuildingsTest {
    private static final String TOWN = """
            buildings:
              barn: {space: meadow, door: [5, 64, 5]}
              clinic: {space: meadow, door: [-9, 64, 5], beds: 1, stay: 100}
              gate: {space: meadow, door: [9, 64, 9], door_rate: 2}
            """;
    private static final String COTTAGE =
            "buildings: {cottage: {space: meadow, door: [0, 64, 9], residents: {archetype: villager, count: 3}, stay: 64}}";
    private static final String VILLAGER = "archetypes: {villager: {behavior: commute, size: {height: 2}, speed: 4}}";

    private Scene scene = Scene.meadow(TOWN);

    private long saved(String archetype) {
        return scene.host(new SpawnCommand("meadow", archetype, "", 0, at(0, 0), true, false, 0))
                .id();
    }

    private static AdmitCommand into(String building, long id, long timer, int priority) {
        return new AdmitCommand(id, building, 0, new AdmitOptions(false, timer, priority, false));
    }

    private static AdmitCommand aboard(long carrier, long id) {
        return new AdmitCommand(id, "", carrier, new AdmitOptions(false, 0xFFFF_FFFFL, 0, false));
    }

    private List<Long> released() {
        return scene.events(EntityStore.Appeared.class).stream()
                .filter(appeared -> appeared.cause() == AppearCause.RELEASED)
                .map(appeared -> appeared.entity().id())
                .toList();
    }

    /** The rule as it is written: visit everyone on every pass, and take 16 off every timer. */
    private static final class NaiveTown {
        static final class Stay {
            long id;
            long source;
            int doorRate;
            long timer;
            int priority;
            boolean hold;
        }

        final Map<Long, Stay> inside = new HashMap<>();

        List<Long> pass() {
            var due = inside.values().stream()
                    .filter(stay -> stay.timer <= 0 && !stay.hold)
                    .sorted(Comparator.<Stay>comparingLong(stay -> stay.source)
                            .thenComparingInt(stay -> stay.priority)
                            .thenComparingLong(stay -> stay.timer)
                            .thenComparingLong(stay -> stay.id))
                    .toList();
            inside.values().forEach(stay -> stay.timer -= 16);
            var through = new HashMap<Long, Integer>();
            var leaving = due.stream()
                    .filter(stay -> through.merge(stay.source, 1, Integer::sum) <= stay.doorRate)
                    .map(stay -> stay.id)
                    .toList();
            leaving.forEach(inside::remove);
            return leaving;
        }
    }

    @Test
    void thePassAgreesWithANaiveTwinThroughRestarts() {
        for (int seed = 0; seed < 10; seed++) {
            scene = Scene.meadow(TOWN);
            var dice = new Random(seed);
            var ids = Stream.generate(() -> saved("post")).limit(30).toList();
            var twin = new NaiveTown();
            int releases = 0;
            for (int run = 0; run < 4; run++) {
                // Joins just after a pass, so that the player and the doors' terrain are there for the next.
                scene.restart().join("ada").subscribe(1);
                scene.runTicks(2);
                for (int tick = 0; tick < 300 || scene.now() % 16 != 0; tick++) {
                    if (dice.nextInt(3) == 0) {
                        admitAtRandom(twin, ids.get(dice.nextInt(ids.size())), dice);
                    }
                    scene.events().clear();
                    scene.runTicks(1);
                    assertThat(released())
                            .as("seed %d, tick %d", seed, scene.now())
                            .isEqualTo(scene.now() % 16 == 0 ? twin.pass() : List.of());
                    releases += released().size();
                }
            }
            assertThat(releases).as("releases with seed %d", seed).isGreaterThan(100);
        }
    }

    private void admitAtRandom(NaiveTown twin, long id, Random dice) {
        var building = scene.systems().buildings().find(dice.nextBoolean() ? "barn" : "gate");
        var stay = new NaiveTown.Stay();
        stay.id = id;
        stay.source = building.id();
        stay.doorRate = building.definition().doorRate();
        stay.timer = new long[] {0, 1, 16, 17, dice.nextInt(80), 0xFFFF_FFFFL}[dice.nextInt(6)];
        stay.priority = new int[] {0, 0, 1, Integer.MIN_VALUE, Integer.MAX_VALUE}[dice.nextInt(5)];
        stay.hold = dice.nextInt(10) == 0;
        twin.inside.put(id, stay);
        scene.post(
                "",
                new AdmitCommand(
                        id, building.name(), 0, new AdmitOptions(false, stay.timer, stay.priority, stay.hold)));
    }

    @Test
    void aTimerOf512LeavesOnThe33rdPass() {
        scene.join("ada").subscribe(1);
        long id = saved("post");
        scene.runUntil(1, () -> scene.now() % 16 == 3).host(into("barn", id, 512, 0));
        long firstPass = scene.now() + 12;

        scene.runUntil(60, () -> !released().isEmpty());

        assertThat(scene.now()).isEqualTo(firstPass + 32 * 16);
    }

    @Test
    void behindABlockedDoorEveryoneWaitsThroughARestartAndThenLeavesOnceInOrder() {
        scene.join("ada").subscribe(1);
        var ids = List.of(saved("post"), saved("post"), saved("post"));
        var door = new Cell(5, 64, 5);
        scene.batch(into("barn", ids.get(0), 40, 5), into("barn", ids.get(1), 40, -1), into("barn", ids.get(2), 40, 0));

        scene.fill("stone", door, door).runSeconds(10).crash().join("ada").subscribe(1);
        assertThat(scene.runSeconds(5).systems().buildings().find("barn").waitingCount())
                .isEqualTo(3);
        scene.fill("air", door, door).runSeconds(5);

        assertThat(released()).containsExactly(ids.get(1), ids.get(2), ids.get(0));
    }

    @Test
    void noPassRunsWithoutASubscriber() {
        scene.host(into("barn", saved("post"), 0, 0));
        scene.runSeconds(30);
        assertThat(released()).isEmpty();

        scene.join("ada").subscribe(1);
        scene.runTicks(18);

        assertThat(released()).hasSize(1);
    }

    @Test
    void aWrongAdmissionIsRefusedWithItsReasonAndChangesNothing() {
        scene.join("ada").subscribe(1);
        long wagon = saved("post");
        long rider = saved("post");
        long tall = saved("ghoul");
        var patient = new AdmitOptions(true, 9999, 0, false);
        scene.fill("stone", new Cell(5, 65, 5), new Cell(5, 65, 5))
                .batch(aboard(wagon, rider), new AdmitCommand(saved("post"), "clinic", 0, patient));

        assertThat(scene.batch(
                        into("mill", wagon, 0, 0),
                        aboard(wagon, wagon),
                        aboard(rider, wagon),
                        into("barn", tall, 0, 0),
                        new AdmitCommand(rider, "clinic", 0, patient)))
                .extracting(result -> result.refusal().message())
                .zipSatisfy(
                        List.of("no building mill", "itself", "cycle", "does not fit", "is full"),
                        (message, part) -> assertThat(message).contains(part));
        assertThat(scene.systems().occupancy().recordOf(scene.entity(rider)).carrier())
                .isEqualTo(wagon);
        assertThat(scene.restart()
                        .refusalOf(new AdmitCommand(rider, "clinic", 0, patient))
                        .message())
                .contains("is full");
    }

    @Test
    void nobodyIsLostWhenACarrierDiesOrIsNotSavedOrAReloadRemovesTheBuilding() {
        var ids = List.of(saved("post"), saved("post"), saved("post"));
        var doomed = scene.spawn("post", at(20, 20));
        var unsaved = scene.spawn("post", at(-20, 20));
        scene.batch(
                aboard(doomed.id(), ids.get(0)),
                aboard(unsaved.id(), ids.get(1)),
                new AdmitCommand(ids.get(2), "barn", 0, new AdmitOptions(false, 0, 0, true)));

        scene.kill(doomed).runTicks(3).restart().runTicks(3).host(new ReloadCommand(Scene.read(Scene.MEADOW)));
        scene.runTicks(3);

        assertThat(released()).isEqualTo(ids);
    }

    @Test
    void residentsAreMadeOnceGoOutByDayAndStayInAtNight() {
        scene = Scene.of(Scene.MEADOW.replace("day_length: 0", "day_length: 4m"), COTTAGE, VILLAGER);
        assertThat(scene.restart().living("villager")).hasSize(3).allMatch(Entity::isInside);
        scene.join("ada").subscribe(1);

        scene.runSeconds(75);
        assertThat(released()).hasSizeGreaterThan(3);
        scene.events().clear();
        assertThat(scene.runSeconds(100).living("villager")).hasSize(3).allMatch(Entity::isInside);
        assertThat(released()).isEmpty();

        scene.runSeconds(7);
        assertThat(released()).hasSize(3);
    }

    @Test
    void hurtResidentsTakeTheOneBedInTurnAndLeaveHealed() {
        scene = Scene.meadow(TOWN, COTTAGE, VILLAGER);
        scene.join("ada").subscribe(1);
        var villagers = scene.living("villager");
        assertThat(villagers).hasSize(3);
        var patients = new HashSet<Entity>();
        scene.onTick(output ->
                patients.addAll(scene.systems().buildings().find("clinic").patients()));
        for (var villager : villagers) {
            scene.runUntil(60, villager::isInWorld).host(new DamageCommand(villager.id(), 4, 0));
        }

        scene.runUntil(180, () -> villagers.stream().allMatch(villager -> villager.health() == 10));

        assertThat(patients).containsExactlyInAnyOrderElementsOf(villagers);
    }

    @Test
    void aCarrierWhoseOwnCarrierWasNotSavedKeepsItsPassengersAndTakesMore() {
        long passenger = saved("post");
        long cart = saved("post");
        long latecomer = saved("post");
        scene.batch(
                aboard(cart, passenger), aboard(scene.spawn("post", at(0, 0)).id(), cart));

        scene.restart().host(aboard(cart, latecomer));
        scene.runSeconds(2);

        assertThat(released()).containsExactly(cart);
    }

    @Test
    void aCarrierThatWasEmptiedWhileBlockedStillLetsOutItsNextPassenger() {
        scene.join("ada").subscribe(1);
        long cart = saved("post");
        long first = saved("post");
        long second = saved("post");
        var atOnce = new AdmitOptions(false, 0, 0, false);
        scene.batch(new AdmitCommand(first, "", cart, atOnce), into("barn", cart, 9999, 0));
        scene.runSeconds(2);

        scene.batch(new RemoveCommand(first), new AdmitCommand(second, "", cart, atOnce), into("barn", cart, 0, 0));
        scene.runSeconds(3);

        assertThat(released()).containsExactly(cart, second);
    }

    @Test
    void aPatientWhomAReloadBringsBackToAClaimedBedBecomesAnOccupant() {
        long patient = saved("post");
        scene.host(new AdmitCommand(patient, "clinic", 0, new AdmitOptions(true, 9999, 0, false)));
        scene.restart(Scene.read(Scene.MEADOW.replace("post:", "pole:"), TOWN));
        scene.host(new ReserveCommand(ClaimAction.CLAIM, saved("boar"), ClaimKey.bed("clinic", 0), 0, 0));

        scene.host(new ReloadCommand(Scene.read(Scene.MEADOW, TOWN)));

        assertThat(scene.systems().buildings().find("clinic").occupants()).containsExactly(scene.entity(patient));
    }

    @Test
    void aStayThatHasEndedLeavesNoTimerBehind() {
        long boar = saved("boar");
        for (int i = 0; i < 20; i++) {
            scene.host(into("barn", boar, 1_000_000 + 100 * i, 0));
        }
        assertThat(scene.systems().exits().timerCount()).isEqualTo(1);

        scene.host(new RemoveCommand(boar));

        assertThat(scene.systems().exits().timerCount()).isZero();
    }

    @Test
    void aStartWritesOnlyTheCreaturesThatDifferFromTheirRecords() {
        long inside = saved("post");
        long hurt = saved("post");
        long removed = saved("post");
        saved("post");
        scene.host(into("barn", inside, 1000, 0));
        var written = new ArrayList<Long>();
        scene.restart()
                .onTick(output -> Stream.ofNullable(output.checkpoint())
                        .flatMap(checkpoint -> checkpoint.writes().stream())
                        .filter(write -> write.record() instanceof SavedCreature)
                        .forEach(write -> written.add(
                                ((SavedCreature) write.record()).snapshot().id())));

        scene.batch(new DamageCommand(hurt, 1, 0), new RemoveCommand(removed));
        scene.runSeconds(2);

        assertThat(written).containsExactlyInAnyOrder(hurt, removed);
        assertThat(scene.crash().living("post")).extracting(Entity::health).containsExactlyInAnyOrder(10, 9, 10);
        assertThat(scene.entity(inside).isInside()).isTrue();
    }
}
