package dev.teem.server.core.population;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Box;
import dev.teem.content.DirectorDefinition;
import dev.teem.content.Placement;
import dev.teem.content.SpaceDefinition;
import dev.teem.content.SpawnerDefinition;
import dev.teem.server.core.base.BoxIndex;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Tenure;
import dev.teem.server.core.interest.Interest;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The entry point to spawning and despawning for one space. It creates and connects the classes of this package, and
 * the space notifies it whenever a creature is added, hit or removed.
 */
public final class Population {
    private static final double DIRECTOR_STEP_SECONDS = 0.25;

    private final Habitat habitat;
    private final Clock clock;
    private final Shares shares;
    private final Census census;
    private final Witnesses witnesses;
    private final SpawnQueue queue;
    private final Muster muster;
    private final Turns turns;
    private final Spawners spawners;
    private final Despawns despawns;
    private final SortedMap<String, Director> directors = new TreeMap<>();

    public Population(Habitat habitat) {
        this.habitat = habitat;
        this.clock = habitat.clock();
        var shapes = new BoxIndex<Spawner>();
        var scout =
                new Scout(habitat.terrain(), habitat.footing(), habitat.interest(), habitat.sight(), habitat.cells());
        shares = new Shares(clock, habitat.interest());
        census = new Census(clock, habitat.rulebook(), habitat.limit(), shares);
        witnesses = new Witnesses(habitat.interest(), habitat.sight(), shapes);
        queue = new SpawnQueue(habitat, census, scout, witnesses);
        muster = new Muster(habitat, census, shares, scout, witnesses, queue);
        turns = new Turns(habitat, muster);
        spawners = new Spawners(habitat, turns, queue, shapes);
        despawns = new Despawns(habitat, census, shares, witnesses);
    }

    /**
     * Applies the content's caps, spawners and directors, at the start and after each reload. Spawns queued under the
     * old content are discarded.
     */
    public void define(SpaceDefinition.Population caps, List<Placement> placements, List<DirectorDefinition> pacing) {
        queue.withdraw(call -> true);
        census.setCaps(caps);
        spawners.define(placements);
        directors
                .keySet()
                .retainAll(pacing.stream().map(DirectorDefinition::name).toList());
        for (var definition : pacing) {
            directors
                    .computeIfAbsent(definition.name(), name -> new Director(habitat, muster, definition))
                    .redefine(definition);
        }
        var spawnerBands = placements.stream()
                .map(Placement::spawner)
                .filter(spawner -> spawner.shape() instanceof SpawnerDefinition.AroundPlayers)
                .map(SpawnerDefinition::distance);
        witnesses.setBands(Stream.concat(spawnerBands, pacing.stream().map(DirectorDefinition::distance))
                .distinct()
                .toList());
    }

    public void noteInterest(Interest.News news) {
        for (var player : news.subscribers()) {
            if (player.scope() != null) {
                shares.of(player);
            }
            spawners.wakeFor(player);
        }
    }

    public void noteEdits(List<Box> edits) {
        edits.forEach(spawners::noteEdit);
    }

    /**
     * Runs this tick's spawning: spawns already queued, then directors, then spawners. Queued spawns go first so that
     * new turns cannot use up the budget for checking them again.
     */
    public void spawn() {
        if (!habitat.ecology().isAmbientSpawning() && queue.size() > 0) {
            queue.withdraw(call -> call.tenure() == Tenure.AMBIENT);
        }
        int quota = census.caps().spawnsPerTick();
        quota -= makeQueued(quota);
        if (clock.now() % clock.seconds(DIRECTOR_STEP_SECONDS) == 0
                && habitat.interest().hasSubscribers()) {
            directors.values().forEach(Director::step);
        }
        turns.takeDue();
        makeQueued(quota);
    }

    private int makeQueued(int quota) {
        if (queue.size() == 0) {
            return 0;
        }
        var made = queue.drain(quota);
        made.forEach(despawns::watch);
        return made.size();
    }

    /** Counts a living creature that has been added to the space. */
    public void noteArrival(Entity creature) {
        census.countLiving(creature.tenure(), 1);
    }

    /** Counts a creature from the disk against its spawner, if that still exists. */
    public void relink(Entity creature, Link link) {
        var spawner = spawners.find(link.spawner());
        if (spawner != null && !spawner.isDeleted()) {
            var ticket = new Ticket(Tenure.PERSISTENT, "", "", spawner.lotOf(link.player()), link.point(), null);
            census.relink(ticket, creature);
        }
    }

    public @Nullable Link linkOf(Entity creature) {
        var origin = census.originOf(creature);
        return origin != null && origin.breeder() instanceof Spawner spawner
                ? new Link(spawner.name(), origin.lotPlayer(), origin.ticket.point)
                : null;
    }

    public void noteHit(Hit hit) {
        directors.values().forEach(director -> director.noteHit(hit));
        if (hit.fatal() && hit.victim().isCreature()) {
            var origin = end(hit.victim(), "killed");
            if (origin != null && origin.breeder() instanceof Spawner spawner) {
                spawners.noteKill(spawner, requireNonNull(origin.ticket.lot), origin);
            }
        }
    }

    /**
     * Handles a living creature that has left the space. Its room under the caps is freed at once, with no respawn
     * delay.
     */
    public void noteDeparture(Entity creature) {
        end(creature, "removed");
    }

    public void notePlayerLeft(long player) {
        shares.notePlayerLeft(player);
        directors.values().forEach(director -> director.forget(player));
        queue.withdraw(call -> call.lot().player == player);
        spawners.dropUnusedLots();
    }

    /**
     * Makes a living creature persistent. It no longer counts against its spawn source, or the caps of its former
     * policy.
     */
    public void promote(Entity creature) {
        end(creature, "promoted");
        creature.setTenure(Tenure.PERSISTENT);
        noteArrival(creature);
        habitat.entities().touch(creature);
    }

    private @Nullable Origin end(Entity creature, String how) {
        census.countLiving(creature.tenure(), -1);
        var origin = census.release(creature);
        var breeder = origin == null ? null : origin.breeder();
        if (breeder != null) {
            breeder.ledger().noteLoss(clock.now(), creature, how);
        }
        return origin;
    }

    /** Returns the use of every cap. A spawner that follows players is reported by its fullest quota. */
    public List<CapUse> capUses() {
        var uses = census.uses();
        for (var spawner : spawners.all()) {
            if (spawner.placement() != null && !spawner.isDeleted()) {
                int fullest = spawner.lots.values().stream()
                        .mapToInt(Lot::promised)
                        .max()
                        .orElse(0);
                uses.add(new CapUse(Cap.SPAWNER, spawner.name(), fullest, spawner.maxAlive()));
            }
        }
        return uses;
    }

    /** Returns how many creatures wait in the spawn queue. */
    public int queued() {
        return queue.size();
    }

    public Census census() {
        return census;
    }

    public Witnesses witnesses() {
        return witnesses;
    }

    public Spawners spawners() {
        return spawners;
    }

    public Despawns despawns() {
        return despawns;
    }

    /** Returns the directors by name. */
    public SortedMap<String, Director> directors() {
        return Collections.unmodifiableSortedMap(directors);
    }
}
