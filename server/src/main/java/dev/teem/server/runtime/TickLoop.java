package dev.teem.server.runtime;

import dev.teem.content.Content;
import dev.teem.server.admin.Metrics;
import dev.teem.server.core.Changes;
import dev.teem.server.core.Tick;
import dev.teem.server.core.World;
import dev.teem.server.core.command.Input;
import dev.teem.server.net.Gateway;
import dev.teem.server.replay.Recorder;
import dev.teem.server.replication.Replication;
import dev.teem.server.save.Vault;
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
    private final Vault vault;
    private final Gateway gateway;
    private final Callers callers;
    private final Stopwatch stopwatch;
    private final Tick tick;
    private final @Nullable Recorder recorder;
    private final Unsaved unsaved = new Unsaved();
    private final Sessions sessions;

    private volatile Content content;
    private volatile boolean stopping;
    private volatile Runnable wake = () -> {};
    private volatile Consumer<TickReport> listener = report -> {};

    TickLoop(World world, Vault vault, Gateway gateway, Callers callers, Metrics metrics, @Nullable Recorder recorder) {
        this.recorder = recorder;
        this.world = world;
        this.vault = vault;
        this.gateway = gateway;
        this.callers = callers;
        content = world.content();
        stopwatch = new Stopwatch(world, metrics);
        tick = new Tick(world, stopwatch::endPhase);
        sessions = new Sessions(world, gateway, new Replication(world, gateway.outbox(), vault.run()), unsaved);
        gateway.publishTick(world.tick());
    }

    /**
     * Runs ticks until {@link #stop} is called, then saves, and returns whether the save succeeded. An exception in a
     * tick propagates at once, without a save.
     */
    boolean run() {
        Thread thread = Thread.currentThread();
        wake = () -> LockSupport.unpark(thread);
        callers.onCall(wake);
        gateway.onFirstSocket(wake);
        vault.onSaved(() -> {
            if (unsaved.isAwaited()) {
                wake.run();
            }
        });
        var pace = new Pace(content.world().tickRate(), System.nanoTime());
        while (!stopping) {
            Pace.Start start = pace.begin(System.nanoTime());
            stopwatch.beginTick(start);
            Changes changes = step();
            long nanos = stopwatch.endTick();
            listener.accept(new TickReport(nanos, start != Pace.Start.ON_TIME, start == Pace.Start.RESTARTED, changes));
            pace.end(System.nanoTime());
            gateway.expectTick(pace.dueNanos());
            dozeIfDeserted(pace);
            if (!pace.isPutOff()) { // After an idle sleep, catch up on the deferred ticks before serving queries.
                serveUntilDue(pace);
            }
        }
        return finish();
    }

    private Changes step() {
        var inputs = gather();
        Changes changes = recorder == null ? tick.run(inputs) : recorder.run(tick, world, inputs);
        sessions.publish(changes, vault.savedTick(), vault.isFailing());
        callers.hear(changes, unsaved);
        noteReload();
        // The tick's output leaves the process only from here on, so an exception above reaches neither the disk nor a
        // client.
        vault.submit(changes);
        gateway.publishTick(changes.tick());
        sessions.flush();
        return changes;
    }

    private List<Input> gather() {
        var inputs = new ArrayList<Input>();
        vault.drainTo(inputs);
        callers.drainTo(inputs);
        sessions.drainTo(inputs);
        return inputs;
    }

    @SuppressWarnings("ReferenceEquality") // A reload creates a new Content object, and comparing two by value is slow.
    private void noteReload() {
        if (world.content() != content) {
            content = world.content();
            vault.noteContent(content);
            Leftovers.of(world).forEach(LOG::warn);
        }
    }

    /**
     * Sleeps through a few ticks if there are no clients or waiting calls; those ticks then run together. Waking the
     * thread for an empty tick costs several times as much as the tick itself.
     */
    private void dozeIfDeserted(Pace pace) {
        long nanos = pace.nanosToDoze(System.nanoTime());
        if (nanos > 0 && !gateway.hasSockets() && callers.isEmpty() && !stopping) {
            LockSupport.parkNanos(nanos);
            pace.wake(System.nanoTime());
        }
    }

    /**
     * Until the next tick is due, sends the replies whose changes have reached the disk, and runs waiting queries. At
     * least one waiting query runs, however late the next tick is.
     */
    private void serveUntilDue(Pace pace) {
        do {
            long beganNanos = System.nanoTime();
            if (unsaved.isAwaited()) {
                unsaved.settle(vault.savedTick(), vault.isFailing());
                sessions.flush();
            }
            boolean asked = callers.answerOne(world);
            long nowNanos = System.nanoTime();
            stopwatch.addToNextTick(nowNanos - beganNanos);
            long untilDue = pace.nanosUntilDue(nowNanos);
            if (!asked && untilDue > 0 && !stopping) {
                LockSupport.parkNanos(untilDue);
            }
        } while (pace.nanosUntilDue(System.nanoTime()) > 0 && !stopping);
    }

    private boolean finish() {
        boolean saved = vault.close(world.checkpoint());
        unsaved.settle(saved ? world.tick() : vault.savedTick(), true);
        sessions.flush();
        return saved;
    }

    void stop() {
        stopping = true;
        wake.run();
    }

    void onTick(Consumer<TickReport> listener) {
        this.listener = listener;
    }

    /** Returns the current content, which a reload replaces. */
    Content content() {
        return content;
    }

    boolean isTicking() {
        return stopwatch.hasTickedLately();
    }
}
