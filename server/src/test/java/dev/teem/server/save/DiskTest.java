package dev.teem.server.save;

import static dev.teem.server.save.PersistenceFixture.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.teem.client.TeemClient;
import dev.teem.protocol.v1.Failure;
import dev.teem.server.auth.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The real process on a disk that is watched or full. */
@Timeout(180)
class DiskTest {
    private static final int CHANGES = 3;

    @TempDir
    Path root;

    /** Skips a test that this machine or user cannot run, except in CI, where that is a failure. */
    private static void need(boolean met, String otherwise) {
        assumeTrue(met || "true".equals(System.getenv("CI")), otherwise);
        assertThat(met).withFailMessage(otherwise).isTrue();
    }

    private static boolean succeeds(String... command) throws InterruptedException {
        try {
            return new ProcessBuilder(command).start().waitFor() == 0;
        } catch (IOException e) {
            return false;
        }
    }

    /** SIGKILL cannot show a missing sync, since the kernel keeps what was written. */
    @Test
    void theLogIsSyncedBeforeTheReplyIsSent() throws Exception {
        need(succeeds("strace", "-V"), "strace is not installed");
        var trace = root.resolve("trace");
        try (var fixture = new ProcessFixture(root, ProcessFixture.MEADOW)) {
            fixture.start();
            var host = fixture.connect("game", Role.HOST);
            var ann = fixture.client("ann", Role.PLAYER);
            long annId = ann.connect().join().getPlayer();
            ann.close(); // Her frames may show what is not saved yet.
            var strace = attach(fixture.teem().pid(), trace);
            try {
                for (int change = 0; change < CHANGES; change++) {
                    host.batch()
                            .changeInventory(annId, Map.of("marker-" + change, 1))
                            .sendOrFail()
                            .join();
                }
                fixture.console("save");
            } finally {
                strace.destroy();
                strace.waitFor();
            }
        }

        var calls = Files.readAllLines(trace);
        for (int change = 0; change < CHANGES; change++) {
            int written = firstAfter(-1, calls, "write\\w*\\(\\d+<[^>]*\\.log>.*marker-" + change);
            String thread = calls.get(written).split(" ", 2)[0];
            int syncing = firstAfter(written, calls, "^" + thread + " +f(data)?sync\\(\\d+<[^>]*\\.log>");
            int synced = firstAfter(syncing - 1, calls, "^" + thread + " .*sync.*= 0");
            int replied = firstAfter(-1, calls, "\\(\\d+<(socket|TCP).*marker-" + change);

            assertThat(replied).as("the line of the reply").isGreaterThan(synced);
        }
    }

    /** Each sync is slowed to several ticks, so that a reply that did not wait for it would come first. */
    private static Process attach(long pid, Path trace) throws IOException {
        var strace = new ProcessBuilder(
                        "strace",
                        "-f",
                        "-y",
                        "-s",
                        "65536",
                        "-o",
                        trace.toString(),
                        "-p",
                        Long.toString(pid),
                        "--trace=write,writev,pwrite64,sendto,sendmsg,fsync,fdatasync",
                        "--inject=fsync,fdatasync:delay_enter=200000")
                .start();
        String greeting = strace.errorReader(UTF_8).readLine();
        need(greeting != null && greeting.contains(" attached"), "this user may not trace a process: " + greeting);
        return strace;
    }

    private static int firstAfter(int line, List<String> calls, String regex) {
        var pattern = Pattern.compile(regex);
        return IntStream.range(line + 1, calls.size())
                .filter(at -> pattern.matcher(calls.get(at)).find())
                .findFirst()
                .orElseThrow(
                        () -> new AssertionError("No call matches " + regex + " in:\n" + String.join("\n", calls)));
    }

    @Test
    void aFullDiskRefusesChangesUntilThereIsRoomAndFailsAStop() throws Exception {
        var disk = Files.createDirectory(root.resolve("disk"));
        need(
                succeeds("mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", disk.toString()),
                "this user may not mount a tmpfs");
        try (var fixture = new ProcessFixture(root, disk.resolve("data"), ProcessFixture.MEADOW)) {
            fixture.start();
            var host = fixture.connect("game", Role.HOST);
            long ann = fixture.joinMeadow("ann").scope().welcome().getPlayer();

            var filler = fill(disk);
            var caught = overflow(fixture, host, ann);
            until(() -> fixture.postCommand("switch ambient_spawning on").statusCode() == 503);
            var results = host.batch()
                    .changeInventory(ann, Map.of("coin", 100))
                    .changeInventory(ann, Map.of())
                    .send()
                    .join();
            assertThat(results.get(0).getFailure().getCode()).isEqualTo(Failure.Code.CODE_UNAVAILABLE);
            assertThat(results.get(1).hasFailure()).as("reading fails").isFalse();
            fixture.console("status");

            Files.delete(filler);
            until(() -> fixture.readiness() == 200);
            caught.exceptionally(unavailable -> null).join();
            until(() -> fixture.postCommand("save").statusCode() == 200);
            host.batch().changeInventory(ann, Map.of("coin", 1)).sendOrFail().join();

            filler = fill(disk);
            var lost = overflow(fixture, host, ann);
            assertThat(fixture.teem().terminate()).isEqualTo(1);
            assertThat(lost.exceptionally(unavailable -> null).join())
                    .as("an acknowledgement")
                    .isNull();

            Files.delete(filler);
            fixture.start();
            assertThat(fixture.connect("game", Role.HOST)
                            .batch()
                            .changeInventory(ann, Map.of())
                            .sendOrFail()
                            .join()
                            .get(0)
                            .getInventoryMap())
                    .containsEntry("coin", 1);
        } finally {
            assertThat(succeeds("umount", disk.toString())).isTrue();
        }
    }

    private static Path fill(Path disk) throws IOException {
        var filler = disk.resolve("filler");
        assertThatThrownBy(() -> Files.write(filler, new byte[17 << 20])).isInstanceOf(IOException.class);
        return filler;
    }

    /** Sends a keyed batch whose results are more than the log's last page has room for, and waits for saving to fail. */
    private static CompletableFuture<?> overflow(ProcessFixture fixture, TeemClient host, long player) {
        var batch = host.batch().key("overflow-" + System.nanoTime());
        for (int command = 0; command < 10_000; command++) {
            batch.changeInventory(player, Map.of("pebble", 1));
        }
        var reply = batch.sendOrFail();
        until(() -> fixture.readiness() == 503);
        return reply;
    }
}
