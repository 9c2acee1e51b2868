package dev.teem.server.core;

import dev.teem.content.Content;
import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Ids;
import dev.teem.server.core.base.Journal;
import dev.teem.server.core.base.Load;
import dev.teem.server.core.base.Rulebook;
import dev.teem.server.core.command.Commands;
import dev.teem.server.core.entity.Directory;
import dev.teem.server.core.inventory.Inventories;
import dev.teem.server.core.navigation.PathBudgets;
import dev.teem.server.core.player.Notice;
import dev.teem.server.core.player.Players;
import dev.teem.server.core.population.Ecology;
import dev.teem.server.core.reservation.ReservationCounts;
import dev.teem.server.core.space.Announcement;
import dev.teem.server.core.space.Commons;
import dev.teem.server.core.space.SpaceRecords;
import dev.teem.server.core.space.Spaces;
import dev.teem.server.core.terrain.ColumnScheduler;
import dev.teem.server.core.terrain.TerrainStreams;
import dev.teem.server.core.universe.Universe;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The whole simulated state of one server: its spaces, its players, its universe and the services that they share.
 *
 * <p>To start a world, construct it, restore its orbital systems and batch keys, call {@link #openNamedSpaces}, and
 * commit a first {@link #checkpoint}. No client may see anything before that commit, because it reserves the ids of
 * this run.
 *
 * <p>Only the tick thread may use a world. Code outside the tick may only read it, and only between ticks.
 */
public final class World {
    private final Commons commons;
    private final Budget ringCells;
    private final Budget commandSteps;
    private final @Nullable Universe universe;
    private final Spaces spaces;
    private final Players players;
    private final Commands commands;
    final Outbox<Notice> notices = new Outbox<>();
    final Outbox<Announcement> events = new Outbox<>();
    final Outbox<Load> loads = new Outbox<>();

    /** Creates a world without memory limits, for a run that no host or player can connect to. */
    public World(Content content, SavedWorld saved) {
        this(content, saved, Long.MAX_VALUE);
    }

    /**
     * Creates a world whose memory limits are fractions of {@code heapBytes}. A replay must pass the recorded value.
     */
    public World(Content content, SavedWorld saved, long heapBytes) {
        var settings = content.world();
        var budgets = settings.budgets();
        var journal = new Journal();
        journal.noteSaved(saved.tick());
        var clock = new Clock(settings.tickRate(), settings.dayLengthTicks(), saved.tick());
        var pathNodes = new Budget(budgets.pathNodes());
        commons = new Commons(
                clock,
                new Ids(saved.idLeaseEnd(), saved.idLeaseEnd() + Ids.BLOCK),
                new Rulebook(content),
                journal,
                new Directory(),
                new Inventories(),
                new Ecology(saved.ambientSpawning()),
                new ReservationCounts(),
                new Budget(budgets.rays()),
                new Budget(budgets.cells()),
                pathNodes,
                new PathBudgets(pathNodes),
                new ColumnScheduler(loads, heapBytes),
                new TerrainStreams(clock),
                loads,
                events,
                heapBytes);
        ringCells = new Budget(budgets.ringCells());
        var definition = content.universe();
        universe = definition == null ? null : new Universe(definition, settings.seed(), journal, ringCells);
        spaces = new Spaces(commons);
        players = new Players(commons, spaces, universe, notices);
        commandSteps = new Budget(budgets.commands());
        commands = new Commands(commons, spaces, players, commandSteps);
    }

    /** Opens each space that the content defines. The function returns the saved records for a space's name. */
    public void openNamedSpaces(Function<String, SpaceRecords> disk) {
        spaces.openNamed(disk);
    }

    void refillBudgets() {
        var budgets = content().world().budgets();
        commons.cells().refill(budgets.cells());
        commons.pathBudgets().refill(budgets.pathNodes());
        ringCells.refill(budgets.ringCells());
        commandSteps.refill(budgets.commands());
    }

    /**
     * Refills the ray budget after the inputs have run. The sight checks of a host's commands cannot wait, so they must
     * not use up the spawners' half of the budget.
     */
    void refillRays() {
        commons.rays().refill(content().world().budgets().rays());
    }

    /**
     * Returns every record that has changed since the last checkpoint. Called between ticks, it saves the world as the
     * last tick left it.
     */
    public Checkpoint checkpoint() {
        commons.journal()
                .put(new SavedWorld(
                        tick(),
                        commons.ids().leaseToSave(tick()),
                        commons.ecology().isAmbientSpawning()));
        return new Checkpoint(tick(), commons.journal().takeCheckpoint());
    }

    public long tick() {
        return commons.clock().now();
    }

    /** Returns the current content. A reload replaces it with a different object. */
    public Content content() {
        return commons.rulebook().content();
    }

    public Commons commons() {
        return commons;
    }

    public @Nullable Universe universe() {
        return universe;
    }

    public Spaces spaces() {
        return spaces;
    }

    public Players players() {
        return players;
    }

    public Commands commands() {
        return commands;
    }
}
