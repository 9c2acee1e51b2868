package dev.teem.server.core;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.building.Releases;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.SpaceChanges;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Advances a {@link World} by one tick: applies the inputs, runs each {@link Phase} over the spaces that are awake, and
 * returns the output.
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
    private final Consumer<Phase> phaseDone;

    /**
     * The listener is called as each phase ends, so that the caller can time the phases. Most phases are skipped while
     * no space is awake.
     */
    public Tick(World world, Consumer<Phase> phaseDone) {
        this.world = world;
        this.clock = world.commons().clock();
        this.phaseDone = phaseDone;
    }

    /** Runs one tick. The order of the steps is part of the replay format: changing it breaks existing recordings. */
    public Changes run(List<Input> inputs) {
        clock.advance();
        world.refillBudgets();
        world.spaces().begin();
        // Inputs come first, so that sight checks use this tick's player views and blocks.
        world.commands().apply(inputs);
        world.spaces().finishInputs();
        world.refillRays();
        phaseDone.accept(Phase.INPUTS);

        world.players().place();
        world.commons().terrainStreams().advance();
        var spaces = world.spaces().awake();
        step(Phase.INTEREST, spaces, Space::updateInterest);
        step(Phase.COMBAT, spaces, Space::resolveCombat);
        step(Phase.SPAWNING, spaces, Space::spawn);
        step(Phase.BEHAVIOR, spaces, Space::behave);
        step(Phase.BUILDINGS, spaces, Space::releaseDue);
        step(Phase.DESPAWNING, spaces, Space::despawn);
        return flush(spaces);
    }

    private void step(Phase phase, List<Space> spaces, Consumer<Space> step) {
        if (!spaces.isEmpty()) {
            spaces.forEach(step);
            phaseDone.accept(phase);
        }
    }

    private Changes flush(List<Space> spaces) {
        var changed = new ArrayList<SpaceChanges>(spaces.size());
        spaces.forEach(space -> changed.add(space.flush()));
        world.spaces().restoring().forEach(space -> changed.add(space.flush()));
        changed.forEach(world.players()::note);
        var answers = world.commands().takeAnswers();
        world.commons().columns().startWaitingLoads();
        world.spaces().settle();
        world.players().roster().settle();
        boolean saves = world.commons().journal().isCheckpointWanted() || isRoutineCheckpoint();
        var checkpoint = saves ? world.checkpoint() : null;
        phaseDone.accept(Phase.FLUSH);
        return new Changes(
                clock.now(),
                changed,
                world.notices.take(),
                answers,
                world.events.take(),
                world.loads.take(),
                checkpoint);
    }

    /**
     * Returns whether this tick ends with a routine checkpoint. The checkpoint is delayed by up to two ticks when
     * buildings release their occupants, or those occupants first run their behavior, since those ticks are already the
     * slowest.
     */
    private boolean isRoutineCheckpoint() {
        int period = clock.seconds(CHECKPOINT_SECONDS);
        long sinceDue = clock.now() % period;
        long sincePass = clock.now() % Releases.PASS;
        if (sincePass > BUSY_TICKS || period < 4 * BUSY_TICKS) {
            return sinceDue == 0;
        }
        return sincePass == BUSY_TICKS && sinceDue <= BUSY_TICKS;
    }
}
