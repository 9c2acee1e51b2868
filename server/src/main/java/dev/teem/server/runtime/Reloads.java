package dev.teem.server.runtime;

import dev.teem.content.Content;
import dev.teem.content.ContentError;
import dev.teem.content.ContentException;
import dev.teem.content.ContentReader.Snapshot;
import dev.teem.server.admin.world.WorldHandle;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.CommandResponse;
import dev.teem.server.core.command.console.ReloadCommand;
import dev.teem.server.replay.Recorder;
import dev.teem.server.save.WorldPersistence;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reloads the world's content files, on request or when a watched folder changes, and submits the new content to the
 * tick. Reloads run one at a time on a background thread, so that older content never replaces newer. On a node of a
 * cluster, {@link ClusterReloads} runs each reload for all nodes.
 */
final class Reloads implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Reloads.class);
    private static final long POLL_MILLIS = 250;

    private final ScheduledExecutorService reader = BackgroundExecutors.newSingleThread("teem-reload");
    private final ContentSource source;
    private final TickCallQueue calls;
    private final WorldPersistence persistence;
    private final @Nullable Recorder recorder;
    private final Supplier<Content> currentContent;

    /** The reload that has been asked for and has not begun. Guarded by this object. */
    private @Nullable CompletableFuture<WorldHandle.ReloadResult> waiting;

    private volatile @Nullable ClusterReloads cluster;

    private final AtomicReference<WorldHandle.ReloadStatus> status =
            new AtomicReference<>(WorldHandle.ReloadStatus.NONE);

    /**
     * What reading the content's files has given.
     *
     * @param snapshot the new content, or null if there are faults
     * @param faults why the files cannot be applied
     * @param unreloadable the changes that only a restart can apply, if those are the fault
     */
    record Reading(@Nullable Snapshot snapshot, List<String> faults, List<String> unreloadable) {}

    Reloads(
            ContentSource source,
            TickCallQueue calls,
            WorldPersistence persistence,
            @Nullable Recorder recorder,
            Supplier<Content> currentContent) {
        this.recorder = recorder;
        this.source = source;
        this.calls = calls;
        this.persistence = persistence;
        this.currentContent = currentContent;
    }

    /** Makes every later reload one of the whole cluster. */
    void coordinateWith(ClusterReloads cluster) {
        this.cluster = cluster;
    }

    /**
     * Requests a reload. Requests that arrive before it starts reading share its result, so at most one reload is ever
     * queued.
     */
    synchronized CompletableFuture<WorldHandle.ReloadResult> reload() {
        try {
            if (waiting == null) {
                waiting = CompletableFuture.supplyAsync(this::reloadForWaiting, reader);
            }
            return waiting.copy();
        } catch (RejectedExecutionException closed) {
            return CompletableFuture.failedFuture(new WorldHandle.DeclinedException(TickCallQueue.STOPPED));
        }
    }

    private WorldHandle.ReloadResult reloadForWaiting() {
        synchronized (this) {
            waiting = null;
        }
        return reloadNow(changes -> {});
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The polling task ends when the executor shuts down.
    void watch(FolderWatch folder, ServerOptions.Watch watch) {
        reader.scheduleWithFixedDelay(
                () -> reloadIfChanged(folder, watch), POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
    }

    private void reloadIfChanged(FolderWatch folder, ServerOptions.Watch watch) {
        try {
            // Do not poll while saving fails: a reload needs the disk, and each change is reported only once.
            if (!persistence.isFailing() && (folder.hasChanged() || (cluster != null && cluster.isWorthRetrying()))) {
                reloadNow(watch.onUnreloadableChange());
            }
        } catch (WorldHandle.DeclinedException declined) {
            LOG.warn("The reload has not gone through: {}", declined.getMessage());
        } catch (RuntimeException e) {
            LOG.error("The reload has failed", e); // Rethrowing would silently cancel the polling task.
        }
    }

    private WorldHandle.ReloadResult reloadNow(Consumer<List<String>> onUnreloadableChange) {
        if (cluster != null) {
            return resultOf(cluster.reloadAll());
        }
        Reading reading = read();
        if (reading.snapshot != null) {
            try {
                apply(reading.snapshot.content());
            } catch (WorldHandle.DeclinedException declined) {
                recordRefusal(declined, this::recordOutcome);
                throw declined;
            }
        }
        var result = resultOf(reading.faults);
        recordOutcome(result);
        if (!reading.unreloadable.isEmpty()) {
            onUnreloadableChange.accept(reading.unreloadable);
        }
        return result;
    }

    WorldHandle.ReloadStatus status() {
        return Objects.requireNonNull(status.get());
    }

    /** Keeps the outcome of a reload for {@link #status}. In a cluster, another node may have asked for that reload. */
    void recordOutcome(WorldHandle.ReloadResult result) {
        status.updateAndGet(before -> before.after(result));
    }

    /**
     * Passes on the tick's refusal of new content as a fault. A failure to save is not one, since the content may have
     * been applied.
     */
    static void recordRefusal(WorldHandle.DeclinedException declined, Consumer<WorldHandle.ReloadResult> recorder) {
        if (declined.refusal().code() != Refusal.Code.UNAVAILABLE) {
            recorder.accept(
                    new WorldHandle.ReloadResult(List.of(declined.refusal().message())));
        }
    }

    /** Reads and checks this process's files, and changes nothing. */
    Reading read() {
        Snapshot snapshot;
        try {
            snapshot = source.reread(currentContent.get());
        } catch (ContentException e) {
            return new Reading(
                    null, e.errors().stream().map(ContentError::toString).toList(), List.of());
        }
        if (recorder != null) {
            recorder.setReloadFiles(snapshot.files());
        }
        List<String> unreloadable = unreloadableChanges(snapshot.content());
        return unreloadable.isEmpty()
                ? new Reading(snapshot, List.of(), List.of())
                : new Reading(
                        null, List.of(ReloadCommand.refusalOf(unreloadable).message()), unreloadable);
    }

    /**
     * Gives content to this process's tick, and waits until that tick is saved.
     *
     * @throws WorldHandle.DeclinedException if the tick refuses the content, or cannot be saved
     */
    void apply(Content content) {
        CommandResponse response =
                calls.submit(List.of(new ReloadCommand(content))).join();
        Refusal refusal = response.refusal() != null
                ? response.refusal()
                : response.results().get(0).refusal();
        if (refusal != null) {
            throw new WorldHandle.DeclinedException(refusal);
        }
        // A node that catches up with its cluster has missed the outcome of the reload, and must not keep older faults.
        status.updateAndGet(before -> new WorldHandle.ReloadStatus(before.reloads(), List.of()));
        LOG.info("Reloaded {}", source);
    }

    /** Returns whether the world runs on this content, which it may do even though {@link #apply} has thrown. */
    @SuppressWarnings("ReferenceEquality") // Each reading creates a new Content object.
    boolean isApplied(Content content) {
        return currentContent.get() == content;
    }

    /**
     * Returns the changes that a reload cannot apply, such as a new seed. The saved world is checked too, because only
     * it knows of a space that was removed before this run and now returns with different terrain.
     */
    private List<String> unreloadableChanges(Content content) {
        List<String> unreloadable = ReloadCommand.unreloadableChanges(currentContent.get(), content);
        return unreloadable.isEmpty() ? persistence.differences(content) : unreloadable;
    }

    private static WorldHandle.ReloadResult resultOf(List<String> faults) {
        faults.forEach(fault -> LOG.warn("Not reloaded: {}", fault));
        return new WorldHandle.ReloadResult(faults);
    }

    /**
     * Does not wait for the reload thread, because the folder watch's callback on that thread may be what is stopping
     * the server.
     */
    @Override
    public void close() {
        reader.shutdown();
    }
}
