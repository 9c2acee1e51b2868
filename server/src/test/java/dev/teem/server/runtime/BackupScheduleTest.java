package dev.teem.server.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.server.admin.metrics.Metrics;
import dev.teem.storage.Backups;
import dev.teem.storage.Store;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupScheduleTest {
    @Test
    void aRequestOverTheLimitIsRefusedAndTheOthersAreServed(@TempDir Path root) {
        Path folder = root.resolve("backups");
        var thread = BackgroundExecutors.newSingleThread("teem-backup");
        var slowDisk = new CompletableFuture<Void>();
        thread.execute(slowDisk::join);
        try (var store = Store.open(root.resolve("data"));
                var metrics = new Metrics();
                var schedule = new BackupSchedule(ServerOptions.BackupPlan.NONE, store, metrics, thread)) {
            var waiting = Stream.generate(() -> schedule.takeNow(folder))
                    .limit(BackupSchedule.MAX_REQUESTS)
                    .toList();
            var extra = schedule.takeNow(folder);
            slowDisk.complete(null);

            assertThatThrownBy(extra::join).hasMessageContaining("4 backups are running or waiting");
            waiting.forEach(CompletableFuture::join);
            assertThat(schedule.takeNow(folder).join()).exists();
            assertThat(Backups.list(folder)).hasSize(BackupSchedule.MAX_REQUESTS + 1);
        }
    }
}
