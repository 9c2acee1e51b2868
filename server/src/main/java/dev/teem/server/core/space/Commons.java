package dev.teem.server.core.space;

import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Ids;
import dev.teem.server.core.base.Journal;
import dev.teem.server.core.base.Load;
import dev.teem.server.core.base.Rulebook;
import dev.teem.server.core.entity.Directory;
import dev.teem.server.core.inventory.Inventories;
import dev.teem.server.core.navigation.PathBudgets;
import dev.teem.server.core.population.Ecology;
import dev.teem.server.core.reservation.ReservationCounts;
import dev.teem.server.core.terrain.ColumnScheduler;
import dev.teem.server.core.terrain.TerrainStreams;
import java.util.function.Consumer;

/**
 * The services and per-tick budgets that all spaces of a world share. Nothing here lets one space reach into another.
 *
 * @param heapBytes the size of the heap; the memory limits are fractions of it
 */
public record Commons(
        Clock clock,
        Ids ids,
        Rulebook rulebook,
        Journal journal,
        Directory directory,
        Inventories inventories,
        Ecology ecology,
        ReservationCounts reservationCounts,
        Budget rays,
        Budget cells,
        Budget pathNodes,
        PathBudgets pathBudgets,
        ColumnScheduler columns,
        TerrainStreams terrainStreams,
        Consumer<Load> loads,
        Consumer<Announcement> hosts,
        long heapBytes) {}
