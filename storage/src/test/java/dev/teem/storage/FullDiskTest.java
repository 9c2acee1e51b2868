package dev.teem.storage;

import static dev.teem.storage.DataFolders.assertRefusedUntouched;
import static dev.teem.storage.DataFolders.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs on a small tmpfs. */
@Timeout(60)
class FullDiskTest {
    @TempDir
    Path root;

    private Path disk;
    private boolean mounted;

    @BeforeEach
    void mountASmallDisk() throws Exception {
        disk = Files.createDirectory(root.resolve("disk"));
        mounted = succeeds("mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", disk.toString());
        need(mounted, "this user may not mount a tmpfs");
    }

    @AfterEach
    void unmount() throws InterruptedException {
        if (mounted) {
            assertThat(succeeds("umount", disk.toString()))
                    .as("no file is left open")
                    .isTrue();
        }
    }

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

    private Path fillLeaving(int freeBytes) throws IOException {
        return Files.write(
                disk.resolve("filler"), new byte[(int) Files.getFileStore(disk).getUsableSpace() - freeBytes]);
    }

    private static int commitUntilRefused(Store store, int saved) {
        for (int last = saved; ; last++) {
            try {
                store.commit(NumberedCommits.entry(last + 1));
            } catch (StorageException e) {
                assertThat(e).hasMessageContaining("No space left");
                return last;
            }
        }
    }

    @Test
    void savingResumesWhenSpaceReturnsAndReadsNeverStop() throws IOException {
        int saved = 1;
        try (Store store = Store.open(disk)) {
            store.commit(NumberedCommits.entry(1));
            var stop = new AtomicBoolean();
            var reader = CompletableFuture.runAsync(() -> {
                while (!stop.get()) {
                    assertThat(store.get(bytes("entry1"))).isNotNull();
                }
            });
            // The last amount runs out while a full memtable is flushed.
            for (int free : new int[] {0, 1 << 20, 5 << 20}) {
                Path filler = fillLeaving(free);
                saved = commitUntilRefused(store, saved);
                saved = commitUntilRefused(store, saved);
                assertThat(store.isFailing()).isTrue();
                assertThat(NumberedCommits.verify(store)).isEqualTo(saved);

                Files.delete(filler);
                store.commit(NumberedCommits.entry(++saved));
                assertThat(store.isFailing()).isFalse();
            }
            stop.set(true);
            reader.join();
        }
        try (Store store = Store.open(disk)) {
            assertThat(NumberedCommits.verify(store)).isEqualTo(saved);
        }
    }

    @Test
    void aReopeningThatRunsOutOfSpaceStillServesReadsAndBackups() throws IOException {
        try (Store store = Store.open(disk)) {
            Path spare = Files.write(disk.resolve("spare"), new byte[400_000]);
            Path filler = fillLeaving(2 << 20);
            int saved = commitUntilRefused(store, 0);
            Files.delete(spare);

            for (int attempt = 0; attempt < 20; attempt++) {
                assertThat(commitUntilRefused(store, saved)).isEqualTo(saved);
            }

            assertThat(DurableFiles.list(disk.resolve("world"))).hasSizeLessThan(15);
            assertThat(NumberedCommits.verify(store)).isEqualTo(saved);
            assertThat(Backups.create(store, root.resolve("backups"), 1).records())
                    .isEqualTo(saved + 1);
            assertThatThrownBy(() -> Store.open(disk)).hasMessageContaining("is in use");
            Files.delete(filler);
            store.commit(NumberedCommits.entry(saved + 1));
            assertThat(NumberedCommits.verify(store)).isEqualTo(saved + 1);
        }
    }

    @Test
    void aStartOnAFullDiskIsRefusedAndLosesNothing() throws IOException {
        for (int start = 0; start < 2; start++) {
            Path filler = fillLeaving(0);
            assertThatThrownBy(() -> Store.open(disk)).hasMessageContaining("No space left");
            Files.delete(filler);
            try (Store store = Store.open(disk)) {
                assertThat(NumberedCommits.verify(store)).isEqualTo(start);
                store.commit(NumberedCommits.entry(start + 1));
            }
        }
    }

    @Test
    void aBackupThatDoesNotFitKeepsTheOlderOne() throws IOException {
        try (Store store = Store.open(root.resolve("data"))) {
            Backups.create(store, disk, 1);
            fillLeaving(0);
            assertRefusedUntouched(disk, StorageException.Reason.UNAVAILABLE, () -> Backups.create(store, disk, 1));
        }
    }

    @Test
    void aReadOnlyVolumeIsRefusedButCanBeBackedUp() throws Exception {
        try (Store store = Store.open(disk)) {
            store.commit(NumberedCommits.entry(1));
        }
        assertThat(succeeds("mount", "-o", "remount,ro", disk.toString())).isTrue();

        assertRefusedUntouched(disk, StorageException.Reason.UNAVAILABLE, () -> Store.open(disk));
        assertThat(Backups.createOffline(disk, root.resolve("backups"), 1).records())
                .isEqualTo(2);
    }
}
