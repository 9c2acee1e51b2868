package dev.teem.server.save;

import static dev.teem.server.save.PersistenceFixture.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.protocol.v1.Welcome;
import dev.teem.server.auth.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * The real process, killed at random moments. {@code -Dteem.kills} sets the long run's count, and {@code -Dteem.seed} the
 * moments, as far as a seed can.
 */
class KillsTest {
    private static final int KILLS_A_WORLD = 25;

    private enum Moment {
        FIRST_BOOT,
        UNDER_LOAD,
        IN_RECOVERY,
        IN_A_BACKUP
    }

    private static final List<Moment> ROUND =
            List.of(Moment.UNDER_LOAD, Moment.IN_RECOVERY, Moment.IN_A_BACKUP, Moment.UNDER_LOAD);

    @TempDir
    Path root;

    private final Random random = new Random(Long.getLong("teem.seed", 1));
    private final Map<Moment, Integer> kills = new TreeMap<>();

    @Test
    @Timeout(300)
    void aFewKillsLoseNothingAndDuplicateNothing() throws Exception {
        killOneWorld(root, 4);
    }

    @Test
    @Tag("long")
    void manyKillsLoseNothingAndDuplicateNothing() throws Exception {
        int deals = 0;
        for (int left = Integer.getInteger("teem.kills", 200); left > 0; left -= KILLS_A_WORLD) {
            deals += killOneWorld(root.resolve("world-" + left), Math.min(left, KILLS_A_WORLD));
        }
        System.out.println("Kills: " + kills + "; acknowledged batches: " + deals);
    }

    /** Gives the number of deals. */
    private int killOneWorld(Path folder, int count) throws Exception {
        var files = new ArrayList<>(ProcessFixture.withUniverse());
        try (var fixture = new ProcessFixture(folder, files)) {
            try (var firstBoot = fixture.launch()) {
                until(() -> Files.exists(fixture.data));
                Thread.sleep(random.nextInt(300));
                firstBoot.kill();
                kills.merge(Moment.FIRST_BOOT, 1, Integer::sum);
            }
            var workload = startATimer(fixture);
            var spawners = DiskContents.of(fixture.data).meadow().spawners();
            assertThat(spawners)
                    .map(saved -> saved.name() + saved.respawns().size())
                    .containsExactly("lair1", "warren0");
            for (int kill = 0; kill < count - 1; kill++) {
                Collections.shuffle(files, random);
                fixture.write(files);
                killAt(ROUND.get(kill % ROUND.size()), fixture, workload);

                var left = DiskContents.of(fixture.data);
                workload.check(left);
                assertThat(left.meadow().spawners()).isEqualTo(spawners);
            }
            fixture.start();
            workload.retry(fixture.connect("game", Role.HOST));
            assertThat(fixture.teem().terminate()).isZero();
            var left = DiskContents.of(fixture.data);
            workload.check(left);
            assertThat(left.batches()).hasSize(workload.acknowledgedCount());
            return workload.acknowledgedCount();
        }
    }

    /** Kills the troll, whose respawn is then ten minutes off. */
    private CrashWorkload startATimer(ProcessFixture fixture) {
        fixture.start();
        var ann = fixture.joinMeadow("ann");
        fixture.console("kill " + ProcessFixture.awaitOne(ann, "troll"));
        fixture.kill();
        return new CrashWorkload("ann", ann.scope().welcome().getPlayer());
    }

    private void killAt(Moment moment, ProcessFixture fixture, CrashWorkload workload) throws Exception {
        kills.merge(moment, 1, Integer::sum);
        if (moment == Moment.IN_RECOVERY) {
            killInRecovery(fixture);
            return;
        }
        fixture.start();
        var host = fixture.connect("game", Role.HOST);
        workload.retry(host);
        int before = workload.acknowledgedCount();
        workload.begin(fixture, host);
        fixture.console("reload");
        until(() -> workload.acknowledgedCount() > before);
        if (moment == Moment.IN_A_BACKUP) {
            String backup = "backup " + fixture.backups;
            fixture.console(backup);
            workload.repeat(() -> CompletableFuture.runAsync(() -> fixture.console(backup)));
        }
        Thread.sleep(random.nextInt(1000));
        workload.kill(fixture);
        if (moment == Moment.IN_A_BACKUP) {
            workload.checkConsistent(DiskContents.ofNewestBackup(fixture.backups));
        }
    }

    /** Recovery's first mark on the folder is a new file. The kill comes soon after that. */
    private void killInRecovery(ProcessFixture fixture) throws Exception {
        var world = fixture.data.resolve("world").toFile();
        var before = Set.of(world.list());
        try (var recovering = fixture.launch()) {
            until(() -> !before.containsAll(List.of(world.list())));
            Thread.sleep(random.nextInt(1 << random.nextInt(9)));
            recovering.kill();
        }
    }

    @Test
    @Timeout(300)
    void firstJoinsAtOnceEachGetOneHomeworldThroughKills() throws IOException {
        settle(60, 2);
    }

    @Test
    @Tag("long")
    void aThousandFirstJoinsAtOnceEachGetOneHomeworldThroughKills() throws IOException {
        settle(1000, 6);
        System.out.println("First joins: 1000, through 6 kills");
    }

    private void settle(int settlers, int killCount) throws IOException {
        var welcomed = new HashMap<String, Welcome>();
        try (var fixture = new ProcessFixture(root, ProcessFixture.withUniverse())) {
            for (int killsLeft = killCount; killsLeft >= 0; killsLeft--) {
                fixture.start();
                var joins = new HashMap<String, CompletableFuture<Welcome>>();
                var news = new AtomicInteger();
                int unsettled = settlers - welcomed.size();
                int killAfter =
                        killsLeft == 0 || unsettled == 0 ? 0 : 1 + random.nextInt(1 + unsettled / (killsLeft + 1));
                for (int settler = 0; settler < settlers && (killAfter == 0 || news.get() < killAfter); settler++) {
                    String name = "settler-" + settler;
                    int worth = welcomed.containsKey(name) ? 0 : 1;
                    joins.put(name, fixture.client(name, Role.PLAYER).connect().thenApply(welcome -> {
                        news.addAndGet(worth);
                        return welcome;
                    }));
                }
                if (killsLeft == 0) {
                    joins.values().forEach(CompletableFuture::join);
                }
                until(() -> news.get() >= killAfter);
                fixture.kill();
                joins.forEach((name, join) ->
                        note(welcomed, name, join.exceptionally(killed -> null).join()));
                DiskContents.of(fixture.data).checkHomeworlds(welcomed);
            }
        }
        assertThat(welcomed).hasSize(settlers);
    }

    private static void note(Map<String, Welcome> welcomed, String name, Welcome welcome) {
        var first = welcome == null ? null : welcomed.putIfAbsent(name, welcome);
        if (first != null) {
            assertThat(welcome.getPlayer()).isEqualTo(first.getPlayer());
            assertThat(welcome.getHomeworld()).isEqualTo(first.getHomeworld());
        }
    }
}
