package dev.teem.server.runtime;

import dev.teem.content.Content;
import dev.teem.content.ContentException;
import dev.teem.content.Fault;
import dev.teem.server.admin.Desk;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Answer;
import dev.teem.server.core.command.Reload;
import dev.teem.server.replay.Recorder;
import dev.teem.server.save.Vault;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reloads the world's content files, on request or when a watched folder changes, and submits the new content to the
 * tick. Reloads run one at a time on a background thread, so that older content never replaces newer.
 */
final class Reloads implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Reloads.class);
    private static final long LOOK_MILLIS = 250;

    private final ScheduledExecutorService reader = Chores.thread("teem-reload");
    private final ContentSource source;
    private final Callers callers;
    private final Vault vault;
    private final @Nullable Recorder recorder;
    private final Supplier<Content> inForce;

    /** The reload that has been asked for and has not begun. Guarded by this object. */
    private @Nullable CompletableFuture<Desk.Reloaded> waiting;

    Reloads(
            ContentSource source,
            Callers callers,
            Vault vault,
            @Nullable Recorder recorder,
            Supplier<Content> inForce) {
        this.recorder = recorder;
        this.source = source;
        this.callers = callers;
        this.vault = vault;
        this.inForce = inForce;
    }

    /**
     * Requests a reload. Requests that arrive before it starts reading share its result, so at most one reload is ever
     * queued.
     */
    synchronized CompletableFuture<Desk.Reloaded> reload() {
        try {
            if (waiting == null) {
                waiting = CompletableFuture.supplyAsync(this::reloadForWaiting, reader);
            }
            return waiting.copy();
        } catch (RejectedExecutionException closed) {
            return CompletableFuture.failedFuture(new Desk.Declined(Callers.STOPPED));
        }
    }

    private Desk.Reloaded reloadForWaiting() {
        synchronized (this) {
            waiting = null;
        }
        return reloadNow(changes -> {});
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The polling task ends when the executor shuts down.
    void watch(FolderWatch folder, ServerOptions.Watch watch) {
        reader.scheduleWithFixedDelay(
                () -> reloadIfChanged(folder, watch), LOOK_MILLIS, LOOK_MILLIS, TimeUnit.MILLISECONDS);
    }

    private void reloadIfChanged(FolderWatch folder, ServerOptions.Watch watch) {
        try {
            // Do not poll while saving fails: a reload needs the disk, and each change is reported only once.
            if (!vault.isFailing() && folder.hasChanged()) {
                reloadNow(watch.onFixedChange());
            }
        } catch (Desk.Declined declined) {
            LOG.warn("The reload has not gone through: {}", declined.getMessage());
        } catch (RuntimeException e) {
            LOG.error("The reload has failed", e); // Rethrowing would silently cancel the polling task.
        }
    }

    private Desk.Reloaded reloadNow(Consumer<List<String>> onFixedChange) {
        Content content;
        try {
            var snapshot = source.reread(inForce.get());
            content = snapshot.content();
            if (recorder != null) {
                recorder.noteReload(snapshot.files());
            }
        } catch (ContentException e) {
            return refused(e.faults().stream().map(Fault::toString).toList());
        }
        List<String> fixed = fixedChanges(content);
        if (!fixed.isEmpty()) {
            var outcome = refused(List.of(Reload.refusalOf(fixed).message()));
            onFixedChange.accept(fixed);
            return outcome;
        }
        Answer answer = callers.submit(List.of(new Reload(content))).join();
        Refusal refusal = answer.refusal() != null
                ? answer.refusal()
                : answer.results().get(0).refusal();
        if (refusal != null) {
            throw new Desk.Declined(refusal);
        }
        LOG.info("Reloaded {}", source);
        return new Desk.Reloaded(List.of());
    }

    /**
     * Returns the changes that a reload cannot apply, such as a new seed. The saved world is checked too, because only
     * it knows of a space that was removed before this run and now returns with different terrain.
     */
    private List<String> fixedChanges(Content content) {
        List<String> fixed = Reload.fixedChanges(inForce.get(), content);
        return fixed.isEmpty() ? vault.differences(content) : fixed;
    }

    private static Desk.Reloaded refused(List<String> faults) {
        faults.forEach(fault -> LOG.warn("Not reloaded: {}", fault));
        return new Desk.Reloaded(faults);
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
