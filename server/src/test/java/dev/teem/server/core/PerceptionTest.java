package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Cell;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.behavior.perception.Perception;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.console.ReloadCommand;
import dev.teem.server.core.command.host.DamageCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Stories of what creatures notice, and of what noticing costs. */
class PerceptionTest {
    private static final String CONTENT = """
            factions:
              wolves: {hostile: [deer]}
              deer: {}
            behaviors:
              hunter: [{do: attack}, {do: idle}]
              sniffer: [{do: attack, needs_sight: false}, {do: idle}]
            archetypes:
              wolf: {faction: wolves, behavior: hunter, speed: 4}
              sniffer: {faction: wolves, behavior: sniffer, speed: 4}
              eagle: {faction: wolves, behavior: hunter, senses: 4096, speed: 0}
              deer: {faction: deer, behavior: still, health: 1000}
              stag: {faction: deer, speed: 9, rest: 0, roam: 40, senses: 20}
              watcher: {faction: wolves, behavior: still, senses: 20}
            """;

    private static Scene scene(String... more) {
        var scene = Scene.meadow(CONTENT, more.length == 0 ? "" : more[0]);
        scene.join("ada").subscribe(1);
        return scene;
    }

    private static long steps(Scene scene) {
        return scene.world().services().perceptionBudget().total();
    }

    private static void spawnMany(Scene scene, String archetype, int count, Position at) {
        scene.batch(IntStream.range(0, count)
                .mapToObj(i -> SpawnCommand.creature("meadow", archetype, at))
                .toArray(Command[]::new));
    }

    @Test
    void aHunterWithNoEnemyInItsSpacePaysNothingUntilOneAppears() {
        var scene = scene();
        var wolf = scene.spawn("wolf", at(10, 0));
        scene.runSeconds(1);
        long before = steps(scene);

        scene.runSeconds(10);
        assertThat(steps(scene)).isEqualTo(before);
        assertThat(scene.systems().behaviorSystem().wakeTimers()).isZero();

        scene.spawn("deer", at(11, 0));
        scene.runTicks(2);
        assertThat(wolf.activity()).isEqualTo("attack");
    }

    @Test
    void aWallHidesAnEnemyUnlessSightIsNotNeeded() {
        var scene = scene().fill("stone", new Cell(15, 64, -4), new Cell(15, 67, 4));
        scene.spawn("deer", at(20, 0));
        var wolf = scene.spawn("wolf", at(10, 0));
        var sniffer = scene.spawn("sniffer", at(10, 1));

        scene.runSeconds(6);

        assertThat(scene.feetOf(wolf)).isEqualTo(at(10, 0));
        assertThat(sniffer.activity()).isEqualTo("attack");
    }

    @Test
    void aHiddenCrowdDoesNotMaskAVisibleEnemyBehindIt() {
        var scene = scene().fill("stone", new Cell(12, 64, -4), new Cell(12, 67, 4));
        spawnMany(scene, "deer", 12, at(14, 0));
        var visible = scene.spawn("deer", at(0, 0));
        scene.spawn("wolf", at(10, 0));

        scene.runUntil(20, () -> visible.health() < 1000);
    }

    @Test
    void theCostOfASearchFollowsTheCreaturesNearbyAndNotTheSenses() {
        var scene = scene();
        spawnMany(scene, "deer", 500, at(-900, 900));
        scene.spawn("deer", at(60, 0));
        var eagle = scene.spawn("eagle", at(10, 0));
        scene.runSeconds(1);
        long before = steps(scene);

        var found = scene.systems().perception().nearest(eagle, Perception.Kind.ENEMY);

        assertThat(scene.feetOf(found)).isEqualTo(at(60, 0));
        assertThat(steps(scene) - before).isBetween(1L, 30L);
    }

    @Test
    void aSmallBudgetIsKeptAndEveryHunterGetsItsTurn() {
        var scene = scene("world: {budgets: {perception: 100}}");
        scene.spawn("deer", at(25, 0));
        spawnMany(scene, "wolf", 150, at(10, 0));
        scene.runTicks(2);
        scene.onTick(output ->
                assertThat(scene.world().services().perceptionBudget().spent()).isLessThan(150));

        scene.runSeconds(3);

        assertThat(scene.living("wolf")).noneMatch(wolf -> scene.feetOf(wolf).equals(at(10, 0)));
    }

    @Test
    void theIndexFindsTheSameEnemyAsAScanWhileEnemiesRun() {
        var scene = scene();
        spawnMany(scene, "stag", 30, at(0, 0));
        var watchers = IntStream.range(-3, 4)
                .mapToObj(i -> scene.spawn("watcher", at(11 * i, -7 * i)))
                .toList();
        int found = 0;
        for (int tick = 0; tick < 300; tick++) {
            scene.runTicks(1);
            for (var watcher : watchers) {
                var feet = scene.feetOf(watcher);
                var expected = scene.living("stag").stream()
                        .filter(stag -> scene.feetOf(stag).isWithin(20, feet))
                        .min(Comparator.comparingDouble(
                                stag -> scene.feetOf(stag).distanceSquared(feet)))
                        .orElse(null);
                assertThat(scene.systems().perception().nearest(watcher, Perception.Kind.ENEMY))
                        .isEqualTo(expected);
                found += expected == null ? 0 : 1;
            }
        }
        assertThat(found).isGreaterThan(500);
    }

    @Test
    void aReloadThatMakesPeaceEndsAHunt() {
        var scene = scene();
        scene.spawn("deer", at(11, 0));
        var wolf = scene.spawn("wolf", at(10, 0));
        scene.runUntil(1, () -> wolf.activity().equals("attack"));

        scene.host(new ReloadCommand(Scene.read(Scene.MEADOW, CONTENT.replace("hostile: [deer]", ""))));
        scene.runTicks(2);

        assertThat(wolf.activity()).isEqualTo("idle");
    }

    @Test
    void aHunterOfManyFactionsScansItsSpaceOnceAndNotOnceForEach() {
        var names = IntStream.range(0, 50).mapToObj(i -> "clan-" + i).toList();
        var scene =
                scene("factions: {%s: {}, ogres: {hostile: %s}}\narchetypes: {ogre: {faction: ogres, behavior: hunter}}"
                        .formatted(String.join(": {}, ", names), names));
        spawnMany(scene, "post", 1000, at(40, 40));
        long before = steps(scene);

        scene.spawn("ogre", at(10, 0));
        scene.runSeconds(1);

        assertThat(steps(scene) - before).isBetween(1000L, 1100L);
    }

    @Test
    void aGrazerThatIsHurtInTheNameOfADropFleesFromNobody() {
        var scene = scene("""
                behaviors: {grazer: [{do: flee, from: predators}, {do: idle}]}
                archetypes: {doe: {faction: deer, behavior: grazer, health: 10}}
                """);
        var doe = scene.spawn("doe", at(10, 0));

        scene.host(new DamageCommand(doe.id(), 1, scene.drop("thorn", at(11, 0)).id()));
        scene.runSeconds(1);

        assertThat(doe.health()).isEqualTo(9);
        assertThat(doe.activity()).isEqualTo("idle");
    }
}
