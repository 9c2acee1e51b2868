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

/** The tick thread's work. That thread calls {@link #run}; any thread may call the rest. */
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

    /** Ticks until it is stopped, then saves, and says whether that worked. A fault ends it at once, by its exception. */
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
            if (!pace.isPutOff()) { // Whoever ended a doze is answered once the world has caught up.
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
        // Only here does the tick leave the process, so a fault above reaches neither the disk nor a client.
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

    @SuppressWarnings("ReferenceEquality") // A reload makes another object, and comparing two worlds is slow.
    private void noteReload() {
        if (world.content() != content) {
            content = world.content();
            vault.noteContent(content);
            Leftovers.of(world).forEach(LOG::warn);
        }
    }

    /** Waking for an empty tick costs several times as much as the tick, so with nobody there a few run together. */
    private void dozeIfDeserted(Pace pace) {
        long nanos = pace.nanosToDoze(System.nanoTime());
        if (nanos > 0 && !gateway.hasSockets() && callers.isEmpty() && !stopping) {
            LockSupport.parkNanos(nanos);
            pace.wake(System.nanoTime());
        }
    }

    /** Sends the replies whose write has been synced, and answers questions: one at least, however late the next tick is. */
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

    /** The content in force. */
    Content content() {
        return content;
    }

    boolean isTicking() {
        return stopwatch.hasTickedLately();
    }
}
