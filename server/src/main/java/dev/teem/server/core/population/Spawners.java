package dev.teem.server.core.population;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Box;
import dev.teem.content.Placement;
import dev.teem.server.core.base.BoxIndex;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Dice;
import dev.teem.server.core.interest.Subscriber;
import dev.teem.server.core.population.SavedSpawner.Ruling;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Holds the spawners of one space, one for each placement in the content, matched by name to their saved state. It
 * wakes them when players come near, and applies operators' commands to them.
 */
public final class Spawners {
    /** A terrain edit can open up spawn cells up to this far from it, in blocks. */
    private static final int EDIT_REACH_BLOCKS = 4;

    private final Habitat habitat;
    private final Clock clock;
    private final Turns turns;
    private final SpawnQueue queue;
    private final BoxIndex<Spawner> shapes;
    private final SortedMap<String, Spawner> byName = new TreeMap<>();
    private List<Spawner> aroundPlayers = List.of();

    Spawners(Habitat habitat, Turns turns, SpawnQueue queue, BoxIndex<Spawner> shapes) {
        this.habitat = habitat;
        this.clock = habitat.clock();
        this.turns = turns;
        this.queue = queue;
        this.shapes = shapes;
    }

    public void restore(SavedSpawner saved) {
        byName.put(saved.name(), Spawner.restored(saved));
    }

    /**
     * Creates the missing spawners and gives the others their new definitions. Spawners with no placement become
     * dormant.
     */
    void define(List<Placement> placements) {
        byName.values().forEach(spawner -> place(spawner, null));
        for (var placement : placements) {
            place(byName.computeIfAbsent(placement.name(), this::make), placement);
        }
        aroundPlayers =
                byName.values().stream().filter(Spawner::isAroundPlayers).toList();
        for (var spawner : byName.values()) {
            spawner.lots.values().forEach(lot -> turns.reschedule(spawner, lot));
        }
        habitat.interest().players().forEach(this::wakeFor);
    }

    /**
     * Handles a placement that has moved to this space. The spawner here inherits the operator override and the respawn
     * delays of the dormant spawner in the old space, which is then deleted.
     */
    public void succeed(Spawner dormant, Spawners itsOwn) {
        var heir = requireNonNull(byName.get(dormant.name()));
        for (var respawn : dormant.respawnsAfter(clock.now())) {
            heir.lotOf(respawn.player()).respawns.add(respawn);
        }
        rule(heir, heir.ruling == Ruling.NONE ? dormant.ruling : heir.ruling);
        itsOwn.rule(dormant, Ruling.DELETED);
    }

    private Spawner make(String name) {
        var spawner = new Spawner(habitat.space(), name, habitat.ids().next());
        habitat.journal().markChanged(spawner);
        return spawner;
    }

    private void place(Spawner spawner, @Nullable Placement placement) {
        if (spawner.hasShape()) {
            shapes.remove(spawner.shape(), spawner);
        }
        spawner.place(placement);
        if (spawner.hasShape()) {
            shapes.add(spawner.shape(), spawner);
            spawner.poolLots();
        }
    }

    /** Wakes the spawners that a player's subscription touches. */
    void wakeFor(Subscriber player) {
        var scope = player.scope();
        if (scope != null) {
            shapes.meeting(scope).forEach(spawner -> turns.wake(spawner, player));
            aroundPlayers.forEach(spawner -> turns.wake(spawner, player));
        }
    }

    /**
     * Removes per-player quotas that are no longer used. A quota outlives its player's session while it has creatures
     * or respawn delays, and nothing else removes it when those end.
     */
    void dropUnusedLots() {
        aroundPlayers.forEach(spawner -> spawner.lots.values().removeIf(lot -> lot.isUnused(clock.now())));
    }

    void noteEdit(Box edited) {
        var affected = Boxes.grown(edited, EDIT_REACH_BLOCKS);
        for (var spawner : shapes.meeting(affected)) {
            var lot = spawner.lots.get(0L);
            if (lot != null && spawner.points().isEmpty()) {
                var dice = new Dice(habitat.seed(), "edit", spawner.id(), clock.now());
                lot.prospects.noteEdit(requireNonNull(affected.intersection(spawner.shape())), dice);
            }
        }
    }

    /** Starts the respawn delay for a killed creature. */
    void noteKill(Spawner spawner, Lot lot, Origin origin) {
        if (spawner.placement() != null) {
            var dice = new Dice(habitat.seed(), "respawn", origin.creature.id(), clock.now());
            long due = clock.now() + dice.roll(spawner.definition().respawnDelayTicks());
            lot.respawns.add(new SavedSpawner.Respawn(due, lot.player, origin.ticket.point));
            habitat.journal().markChanged(spawner);
        }
    }

    /**
     * Applies an operator's decision to enable, disable or delete a spawner. Deleting leaves its creatures alive, but
     * they no longer count against it.
     */
    public void rule(Spawner spawner, Ruling ruling) {
        spawner.ruling = ruling;
        habitat.journal().markChanged(spawner);
        queue.withdraw(call -> !call.lot().breeder.isEnabled());
        if (spawner.isDeleted()) {
            spawner.lots.values().forEach(this::cutLinks);
            if (spawner.placement() == null) {
                byName.remove(spawner.name());
            }
        }
        habitat.interest().players().forEach(this::wakeFor);
    }

    private void cutLinks(Lot lot) {
        for (var origin : lot.living) {
            origin.ticket.lot = null;
            habitat.entities().touch(origin.creature);
        }
        lot.living.clear();
        lot.takenPoints.clear();
        lot.respawns.clear();
    }

    /**
     * Ends a spawner's respawn delays and gives it a turn now that ignores {@code catch_up_max}. Visibility checks and
     * caps still apply.
     */
    public void fill(Spawner spawner) {
        for (var lot : spawner.lots.values()) {
            lot.respawns.clear();
            lot.filling = true;
            lot.prospects.startAfresh();
            turns.hurry(lot);
        }
        habitat.journal().markChanged(spawner);
    }

    public @Nullable Spawner find(String name) {
        return byName.get(name);
    }

    /** Returns all spawners sorted by name, including dormant and deleted ones. */
    public Collection<Spawner> all() {
        return Collections.unmodifiableCollection(byName.values());
    }

    /** Returns one line of text on what a spawner is doing, or why it is not spawning. */
    public String why(Spawner spawner) {
        return Why.of(spawner, habitat);
    }
}
