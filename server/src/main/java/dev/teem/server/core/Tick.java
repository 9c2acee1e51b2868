package dev.teem.server.core;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.building.Releases;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.SpaceChanges;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Steps a world. */
public final class Tick {
    /** With the time that a write takes, this keeps the disk within a second of the world. */
    private static final double CHECKPOINT_SECONDS = 0.5;

    private static final int BUSY_TICKS = 2;

    private final World world;
    private final Clock clock;
    private final Consumer<Phase> phaseDone;

    /** The listener is told as each phase ends, so that an edge can time them. With no space awake, most do not run. */
    public Tick(World world, Consumer<Phase> phaseDone) {
        this.world = world;
        this.clock = world.commons().clock();
        this.phaseDone = phaseDone;
    }

    /** One step of the world. The order is part of the replay format. */
    public Changes run(List<Input> inputs) {
        clock.advance();
        world.refillBudgets();
        world.spaces().begin();
        world.commands().apply(inputs); // First, so that sight uses this tick's eyes and blocks.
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

    /** One that falls on a release pass, or on the released ones' first thoughts, waits for a quieter tick if it is near. */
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
