package dev.teem.server.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Shows that the short simulation can fail. Each bug is planted in a copy of one source file, which is compiled and loaded
 * in front of the real class, so none is ever in the shipped code.
 */
@Tag("long")
class PlantedBugsTest {
    private static final Path SOURCES = Path.of("src/main/java/dev/teem/server");

    record Bug(String name, String file, String right, String wrong, String caughtBy) {
        @Override
        public String toString() {
            return name;
        }
    }

    static Stream<Bug> bugs() {
        return Stream.of(
                new Bug(
                        "a cap is off by one",
                        "core/population/cap/PopulationCounters",
                        "encounter >= caps",
                        "encounter > caps",
                        "promise 1"),
                new Bug(
                        "queued spawns do not count",
                        "core/population/cap/SpawnQuota",
                        "living.size() + queued",
                        "living.size()",
                        "promise 1"),
                new Bug(
                        "spawns ignore sight",
                        "core/population/spawn/SpawnPlanner",
                        "visibility.wouldSee(size, feet)",
                        "false",
                        "promise 2"),
                new Bug(
                        "the queue is not checked again",
                        "core/population/spawn/SpawnQueue",
                        ": recheck(herd)",
                        ": herd.members()",
                        "promise 2"),
                new Bug(
                        "despawns ignore sight",
                        "core/population/despawn/DespawnSystem",
                        "!isSeen(origin)",
                        "true",
                        "promise 2"),
                new Bug(
                        "eyes do not look ahead",
                        "core/sight/Eye",
                        "LOOK_AHEAD_SECONDS = 0.25",
                        "LOOK_AHEAD_SECONDS = 0",
                        "promise 2"),
                new Bug(
                        "a delivered drop stays",
                        "core/inventory/Drops",
                        "deferredChanges.remove(drop, VanishCause.TAKEN);",
                        "",
                        "promise 3"),
                new Bug(
                        "a target takes a holder too many",
                        "core/reservation/ClaimEligibility",
                        ".reservable() : 1",
                        ".reservable() : 2",
                        "promise 3"),
                new Bug(
                        "a crossing is not told",
                        "core/entity/EntityStore",
                        "crossings.add(entity.crossingTick, entity);",
                        "",
                        "promise 4"),
                new Bug(
                        "a restart reuses its block of ids",
                        "core/World",
                        "new IdAllocator(saved.idLeaseEnd(),",
                        "new IdAllocator(Math.max(1, saved.idLeaseEnd() - IdAllocator.LEASE_SIZE + 100),",
                        "promise 5"),
                new Bug(
                        "random numbers read the clock",
                        "core/base/SeededRandom",
                        "id), tick);",
                        "id), System.nanoTime());",
                        "promise 6"),
                new Bug(
                        "queues ignore their budget",
                        "core/base/BudgetShare",
                        "budget.left() > budget.reserved",
                        "true",
                        "is overrun"),
                new Bug(
                        "fish ignore the shore",
                        "core/voxel/StraightMove3d",
                        "|| !TraversalRules.mayMove(before, hazards)",
                        "",
                        "swum out of water"),
                new Bug(
                        "attacks ignore walls",
                        "core/combat/Reach",
                        "rays.hasLineOfFire(eye, point)",
                        "true",
                        "passed a wall"),
                new Bug(
                        "attacks ignore friendship",
                        "core/combat/AttackRules",
                        "sideOf(attacker).hasFriend(sideOf(target))",
                        "false",
                        "landed on a friend"),
                new Bug(
                        "a player who leaves does not exit their zones",
                        "core/space/Lifecycle",
                        "systems.zoneTracker().onPlayerLeft(entity);",
                        "",
                        "zones:"),
                new Bug(
                        "attacks ignore zones",
                        "core/combat/AttackRules",
                        "return zones.isEmpty()",
                        "return true",
                        "zones: pvp"),
                new Bug("batch keys are not saved", "core/command/BatchKeys", "dirtyTracker.put(saved);", "", "coins"));
    }

    @ParameterizedTest
    @MethodSource("bugs")
    void theShortSimulationCatches(Bug bug, @TempDir Path folder) throws Exception {
        Path original = SOURCES.resolve(bug.file + ".java");
        String source = Files.readString(original);
        assertThat(source).as("the code that the bug replaces").containsOnlyOnce(bug.right);
        Path planted = Files.writeString(folder.resolve(original.getFileName()), source.replace(bug.right, bug.wrong));
        String classPath = System.getProperty("java.class.path");
        int errors = ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", classPath, "-d", folder.toString(), planted.toString());
        assertThat(errors).isZero();

        var urls = new ArrayList<>(List.of(folder.toUri().toURL()));
        for (String entry : classPath.split(File.pathSeparator, -1)) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        try (var loader = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            var run = loader.loadClass(SimulationTest.class.getName()).getDeclaredMethod("firstFailure", String.class);
            run.setAccessible(true);

            assertThat((String) run.invoke(null, bug.caughtBy)).contains(bug.caughtBy);
            System.out.println("Caught (" + bug.caughtBy + "): " + bug);
        }
    }
}
