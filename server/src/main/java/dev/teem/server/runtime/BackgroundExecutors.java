package dev.teem.server.runtime;

import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Creates executors for background work that must stay off the tick thread, such as backups and reloads. */
final class BackgroundExecutors {
    private static final int IDLE_SECONDS = 10;

    private BackgroundExecutors() {}

    /** Returns an executor with one daemon thread, which exits when it has been idle for a while. */
    static ScheduledThreadPoolExecutor newSingleThread(String name) {
        var executor = new ScheduledThreadPoolExecutor(1, work -> {
            var thread = new Thread(work, name);
            thread.setDaemon(true);
            return thread;
        });
        executor.setKeepAliveTime(IDLE_SECONDS, TimeUnit.SECONDS);
        executor.allowCoreThreadTimeOut(true);
        executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        return executor;
    }
}
