package dev.teem.server.runtime;

import dev.teem.content.Content;
import dev.teem.server.core.Tick;
import dev.teem.server.core.TickOutput;
import dev.teem.server.core.World;
import dev.teem.server.core.command.Input;
import dev.teem.server.net.transport.Gateway;
import dev.teem.server.replay.Recorder;
import dev.teem.server.save.WorldPersistence;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The server's main loop. Each iteration gathers the inputs, runs one tick, passes its output to the disk and the
 * clients, and serves queries until the next tick is due. The tick thread calls {@link #run}; any thread may call the
 * other methods.
 */
final class TickLoop {
    private static final Logger LOG = LoggerFactory.getLogger(TickLoop.class);

    private final World world;
    private final WorldPersistence persistence;
    private final Gateway gateway;
    private final TickCallQueue calls;
    private final PendingReplies pendingReplies;
    private final ClientSessions sessions;
    private final Runnable wake;
    private final ServerMode mode;
    private final TickProfiler profiler;
    private final Tick tick;
    private final @Nullable Recorder recorder;

    private volatile Content content;
    private volatile boolean stopRequested;
    private volatile Consumer<TickReport> listener = report -> {};
    private boolean stopping;

    TickLoop(ServerParts parts, ServerMode mode, @Nullable Recorder recorder) {
        this.mode = mode;
        this.recorder = recorder;
        world = parts.world();
        persistence = parts.persistence();
        gateway = parts.gateway();
        calls = parts.calls();
        pendingReplies = parts.pendingReplies();
        sessions = parts.sessions();
        wake = parts.wake();
        content = world.content();
        profiler = new TickProfiler(world, parts.metrics());
        tick = new Tick(world, profiler::endPhase);
        gateway.publishTick(world.tick());
    }

    /**
     * Runs ticks until {@link #stop} is called, then saves, and returns whether the save succeeded. An exception in a
     * tick propagates at once, without a save.
     */
    boolean run() {
        calls.onCall(wake);
        gateway.onFirstSocket(wake);
        persistence.onSaved(() -> {
            if (pendingReplies.hasPending()) {
                wake.run();
            }
        });
        var pacer = new TickPacer(content.world().tickRate(), System.nanoTime());
        while (!isStopping()) {
            long nextTick = world.tick() + 1;
            TickPacer.Start start = pacer.beginTick(System.nanoTime());
            profiler.beginTick(start);
            TickOutput output = step();
            long nanos = profiler.endTick();
            listener.accept(new TickReport(
                    nanos, start != TickPacer.Start.ON_TIME, start == TickPacer.Start.RESTARTED, output));
            pacer.absorbSkip(output.tick() - nextTick, System.nanoTime());
            pacer.endTick(System.nanoTime());
            gateway.expectTick(pacer.dueNanos());
            sleepIfIdle(pacer);
            // After an idle sleep, catch up on the deferred ticks before serving queries.
            if (!pacer.isTickDeferred()) {
                serveUntilDue(pacer);
            }
        }
        return finish();
    }

    private boolean isStopping() {
        stopping = stopping || (stopRequested && mode.prepareToStop());
        return stopping;
    }

    private TickOutput step() {
        var inputs = gatherInputs();
        mode.confirmOwnership();
        TickOutput output = recorder == null ? tick.run(inputs) : recorder.run(tick, world, inputs);
        mode.onTickRun(output.tick());
        // The first frames leave from here on, so an exception in the tick reaches no client.
        gateway.publishTick(output.tick());
        sessions.publish(output, persistence.savedTick(), persistence.isFailing());
        calls.deliverResponses(output, pendingReplies);
        detectReload();
        // Checkpoints and replies leave only from here on, so after an exception above nothing is saved or
        // acknowledged.
        persistence.submit(output);
        mode.publish(output);
        mode.poll(persistence.savedTick(), persistence.isFailing());
        flush();
        return output;
    }

    private void flush() {
        sessions.flush();
        mode.flush();
    }

    private List<Input> gatherInputs() {
        var inputs = new ArrayList<Input>();
        persistence.drainTo(inputs);
        calls.drainTo(inputs);
        sessions.drainTo(inputs);
        mode.drainTo(inputs);
        return inputs;
    }

    @SuppressWarnings("ReferenceEquality") // A reload creates a new Content object, and comparing two by value is slow.
    private void detectReload() {
        if (world.content() != content) {
            content = world.content();
            persistence.onContentReloaded(content);
            OrphanedStateReport.of(world).forEach(LOG::warn);
        }
    }

    /**
     * Sleeps through a few ticks if there are no clients or waiting calls; those ticks then run together. Waking the
     * thread for an empty tick costs several times as much as the tick itself.
     */
    private void sleepIfIdle(TickPacer pacer) {
        long nanos = pacer.idleSleepNanos(System.nanoTime());
        if (nanos > 0 && mode.allowsIdleSleep() && !gateway.hasSockets() && calls.isEmpty() && !stopRequested) {
            LockSupport.parkNanos(nanos);
            pacer.endIdleSleep(System.nanoTime());
        }
    }

    /**
     * Until the next tick is due, sends the replies whose changes have reached the disk, and runs waiting queries. At
     * least one waiting query runs, however late the next tick is.
     */
    private void serveUntilDue(TickPacer pacer) {
        do {
            long beganNanos = System.nanoTime();
            mode.confirmOwnership();
            sendCommitted(persistence.savedTick(), persistence.isFailing());
            boolean ranQuery = calls.runNextQuery(world);
            long nowNanos = System.nanoTime();
            profiler.addToNextTick(nowNanos - beganNanos);
            long untilDue = pacer.nanosUntilDue(nowNanos);
            if (!ranQuery && untilDue > 0 && !isStopping()) {
                LockSupport.parkNanos(untilDue);
            }
        } while (pacer.nanosUntilDue(System.nanoTime()) > 0 && !isStopping());
    }

    private void sendCommitted(long savedTick, boolean failing) {
        boolean hadReplies = pendingReplies.hasPending();
        pendingReplies.releaseCommitted(savedTick, failing);
        if (mode.poll(savedTick, failing) || hadReplies) {
            flush();
        }
    }

    private boolean finish() {
        boolean saved = persistence.saveLast(world.checkpoint());
        sendCommitted(saved ? world.tick() : persistence.savedTick(), !saved);
        flush();
        if (saved) {
            mode.leave();
        }
        return saved;
    }

    void stop() {
        stopRequested = true;
        wake.run();
    }

    void onTick(Consumer<TickReport> listener) {
        this.listener = listener;
    }

    /** Returns the current content, which a reload replaces. */
    Content content() {
        return content;
    }

    boolean isDraining() {
        return mode.isDraining();
    }

    boolean isTicking() {
        return profiler.hasTickedRecently();
    }
}
