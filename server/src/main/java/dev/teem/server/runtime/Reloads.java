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

/** Reads the content again and hands it to the tick, one reading at a time, so that an older never outranks a newer. */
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

    /** Requests that arrive before a reading begins share that reading, so that at most one waits. */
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

    @SuppressWarnings("FutureReturnValueIgnored") // It ends with the thread.
    void watch(FolderWatch folder, ServerOptions.Watch watch) {
        reader.scheduleWithFixedDelay(
                () -> reloadIfChanged(folder, watch), LOOK_MILLIS, LOOK_MILLIS, TimeUnit.MILLISECONDS);
    }

    private void reloadIfChanged(FolderWatch folder, ServerOptions.Watch watch) {
        try {
            // A reload needs the disk, and a change is reported only once.
            if (!vault.isFailing() && folder.hasChanged()) {
                reloadNow(watch.onFixedChange());
            }
        } catch (Desk.Declined declined) {
            LOG.warn("The reload has not gone through: {}", declined.getMessage());
        } catch (RuntimeException e) {
            LOG.error("The reload has failed", e); // Thrown on, it would end the watch in silence.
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

    /** Only the disk knows of a space that was removed before this run, and now returns with other terrain. */
    private List<String> fixedChanges(Content content) {
        List<String> fixed = Reload.fixedChanges(inForce.get(), content);
        return fixed.isEmpty() ? vault.differences(content) : fixed;
    }

    private static Desk.Reloaded refused(List<String> faults) {
        faults.forEach(fault -> LOG.warn("Not reloaded: {}", fault));
        return new Desk.Reloaded(faults);
    }

    /** It does not wait, since a watch may be what stops the server. */
    @Override
    public void close() {
        reader.shutdown();
    }
}
