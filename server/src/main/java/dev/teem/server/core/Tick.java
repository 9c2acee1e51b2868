package dev.teem.server.core;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.building.ExitScheduler;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.ownership.ClusterInput;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.SpaceChanges;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/**
 * Advances a {@link World} by one tick: applies the inputs, runs each {@link Phase} over the spaces (separate maps)
 * that are not asleep, and returns the output.
 */
public final class Tick {
    /**
     * The interval of routine checkpoints. Allowing for the write itself, it keeps the disk within a second of the
     * world.
     */
    private static final double CHECKPOINT_SECONDS = 0.5;

    private static final int BUSY_TICKS = 2;

    private final World world;
    private final Clock clock;
    private final Consumer<Phase> phaseListener;

    /**
     * The listener is called as each phase ends, so that the caller can time the phases. Most phases are skipped while
     * no space is awake.
     */
    public Tick(World world, Consumer<Phase> phaseListener) {
        this.world = world;
        this.clock = world.services().clock();
        this.phaseListener = phaseListener;
    }

    /** Runs one tick. The order of the steps is part of the replay format: changing it breaks existing recordings. */
    public TickOutput run(List<Input> inputs) {
        clock.advance();
        if (world.nodeSystems != null) {
            inputs.forEach(this::catchUpWithCluster);
            world.nodeSystems.beginTick();
        }
        world.refillBudgets();
        world.spaces().beginTick();
        // Inputs come first, so that sight checks use this tick's player views and blocks.
        world.commands().apply(inputs);
        world.spaces().finishInputs();
        world.refillRays();
        phaseListener.accept(Phase.INPUTS);

        world.players().advance();
        world.services().terrainStreams().advance();
        var spaces = world.spaces().awake();
        runPhase(Phase.INTEREST, spaces, Space::updateInterest);
        runPhase(Phase.COMBAT, spaces, Space::resolveCombat);
        runPhase(Phase.SPAWNING, spaces, Space::spawn);
        runPhase(Phase.BEHAVIOR, spaces, Space::runBehaviors);
        runPhase(Phase.BUILDINGS, spaces, Space::releaseDue);
        runPhase(Phase.DESPAWNING, spaces, Space::despawn);
        if (world.nodeSystems != null) {
            world.nodeSystems.moveSpaces();
            spaces.removeIf(space -> !space.isLoaded());
        }
        return flush(spaces);
    }

    /** Skips the ticks that another node has already run. A routine checkpoint among them is taken now. */
    private void catchUpWithCluster(Input input) {
        if (input instanceof Input.FromCluster news
                && news.input() instanceof ClusterInput.TickReached reached
                && reached.tick() > clock.now()) {
            if (LongStream.range(clock.now(), reached.tick()).anyMatch(this::hasRoutineCheckpoint)) {
                world.services().dirtyTracker().requestCheckpoint();
            }
            clock.skipTo(reached.tick());
        }
    }

    private void runPhase(Phase phase, List<Space> spaces, Consumer<Space> step) {
        if (!spaces.isEmpty()) {
            spaces.forEach(step);
            phaseListener.accept(phase);
        }
    }

    private TickOutput flush(List<Space> spaces) {
        var changed = new ArrayList<SpaceChanges>(spaces.size());
        spaces.forEach(space -> changed.add(space.flush()));
        world.spaces().restoring().forEach(space -> changed.add(space.flush()));
        changed.forEach(world.players()::onSpaceChanges);
        var responses = world.commands().takeResponses();
        world.services().columnScheduler().startWaitingLoads();
        world.services().navMeshes().endTick();
        world.spaces().sleepIdle();
        world.players().playerCache().evictIdle();
        if (world.nodeSystems != null) {
            world.nodeSystems.endTick();
            world.services().node().endTick();
        }
        boolean saves = world.services().dirtyTracker().isCheckpointRequested() || hasRoutineCheckpoint(clock.now());
        var checkpoint = saves ? world.checkpoint() : null;
        phaseListener.accept(Phase.FLUSH);
        return new TickOutput(
                clock.now(),
                changed,
                world.sessionEvents.take(),
                responses,
                world.spaceEvents.take(),
                world.loads.take(),
                world.messages.take(),
                checkpoint);
    }

    /**
     * Returns whether a tick ends with a routine checkpoint. The checkpoint is delayed by up to two ticks when
     * buildings release their occupants, or those occupants first run their behavior, since those ticks are already the
     * slowest.
     */
    private boolean hasRoutineCheckpoint(long tick) {
        int period = clock.secondsToTicks(CHECKPOINT_SECONDS);
        long sinceDue = tick % period;
        long sincePass = tick % ExitScheduler.PASS_TICKS;
        if (sincePass > BUSY_TICKS || period < 4 * BUSY_TICKS) {
            return sinceDue == 0;
        }
        return sincePass == BUSY_TICKS && sinceDue <= BUSY_TICKS;
    }
}
