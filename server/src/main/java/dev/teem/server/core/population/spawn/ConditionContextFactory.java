package dev.teem.server.core.population.spawn;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Archetype;
import dev.teem.content.Block;
import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.content.condition.ConditionContext;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.combat.Combat;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityKind;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.flag.Flags;
import dev.teem.server.core.geometry.CellEnvironment;
import dev.teem.server.core.geometry.SpawnLocator;
import dev.teem.server.core.geometry.TerrainLoader;
import dev.teem.server.core.interest.Interest;
import dev.teem.server.core.zone.Zones;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Creates the view of the world around a cell, against which the conditions of spawn rules, variants and goals are
 * evaluated.
 */
final class ConditionContextFactory {
    /** The cost of examining one region or creature, in terrain reads. */
    private static final int READS_PER_CREATURE = 2;

    private final Clock clock;
    private final TerrainLoader terrain;
    private final CellEnvironment environment;
    private final SpawnLocator spawnLocator;
    private final EntityStore entities;
    private final Interest interest;
    private final Flags flags;
    private final Zones zones;
    private final SpawnQueue queue;

    ConditionContextFactory(SpawnContext context, SpawnQueue queue) {
        var queries = context.terrain();
        this.clock = context.clock();
        this.terrain = queries.loader();
        this.environment = queries.environment();
        this.spawnLocator = queries.spawnLocator();
        this.entities = context.entities();
        this.interest = context.interest();
        this.flags = context.flags();
        this.zones = context.zones();
        this.queue = queue;
    }

    /** Returns the view around a cell. Herd members that are already chosen count as queued creatures. */
    View of(Archetype archetype, Cell cell, List<QueuedHerd.Member> herdSoFar) {
        return new View(archetype, cell, herdSoFar, null);
    }

    /** Returns the view around the cell in which a living creature's feet are now. */
    View of(Entity creature) {
        return new View(creature.archetype(), entities.positionOf(creature).cell(), List.of(), creature);
    }

    final class View implements ConditionContext {
        private final Archetype archetype;
        private final Cell candidate;
        private final List<QueuedHerd.Member> herdSoFar;

        /** The creature that is in the cell, or null if the cell is a candidate for a spawn. */
        private final @Nullable Entity subject;

        private boolean lacksTerrain;
        private long reads;

        private View(Archetype archetype, Cell candidate, List<QueuedHerd.Member> herdSoFar, @Nullable Entity subject) {
            this.archetype = archetype;
            this.subject = subject;
            this.candidate = candidate;
            this.herdSoFar = herdSoFar;
        }

        /** Whether an answer depended on terrain that is still loading, and so cannot be trusted. */
        boolean lacksTerrain() {
            return lacksTerrain;
        }

        /** Returns the work that the answers have taken, in reads of terrain. */
        long reads() {
            return reads;
        }

        private void requestTerrain(Box cells) {
            lacksTerrain |= !terrain.requestLoad(cells) && terrain.awaitsLoad(cells);
        }

        @Override
        public Cell cell() {
            return candidate;
        }

        @Override
        public Block blockAt(Cell cell) {
            requestTerrain(new Box(cell, cell));
            return environment.blockAt(cell);
        }

        @Override
        public Block groundBlock() {
            requestTerrain(new Box(candidate, candidate));
            return spawnLocator.groundUnder(archetype.movement(), candidate);
        }

        @Override
        public String biomeAt(Cell cell) {
            return environment.biomeAt(cell);
        }

        @Override
        public int lightAt(Cell cell) {
            long readsBefore = environment.lightReads();
            int level = environment.lightAt(cell);
            reads += environment.lightReads() - readsBefore;
            requestTerrain(environment.lightSourceRange(cell, level));
            return level;
        }

        @Override
        public boolean isUnderSky(Cell cell) {
            requestTerrain(new Box(cell, cell));
            return environment.isUnderSky(cell);
        }

        @Override
        public boolean isNight() {
            return clock.isNight();
        }

        @Override
        public boolean isFlagOn(String flag) {
            return flags.isOn(flag);
        }

        @Override
        public boolean isInZone(String zone) {
            // On a mesh, the floor on which a creature would spawn may lie just outside the candidate cell.
            return zones.contains(
                    zone,
                    subject == null
                            ? spawnLocator
                                    .feetIn(archetype.movement(), candidate)
                                    .cell()
                            : candidate);
        }

        @Override
        public double playerDistance() {
            reads += interest.players().size() / 4;
            return interest.distanceToNearest(Position.floorOf(candidate));
        }

        @Override
        public int countCreatures(double within, Predicate<Archetype> counts) {
            var feet = Position.floorOf(candidate);
            long examinedBefore = entities.examined();
            long living = entities.near(feet, within, EntityKind.CREATURE).stream()
                    .filter(creature -> creature != subject && creature.isAlive() && counts.test(creature.archetype()))
                    .count();
            long queued = Stream.concat(queue.members(), herdSoFar.stream())
                    .filter(member -> counts.test(member.archetype()))
                    .filter(member -> Position.floorOf(member.cell()).isWithin(within, feet))
                    .count();
            reads += READS_PER_CREATURE * (entities.examined() - examinedBefore + queue.size() + herdSoFar.size());
            return (int) (living + queued);
        }

        @Override
        public double healthShare() {
            var creature = requireNonNull(subject);
            return (double) creature.health() / Math.max(1, creature.stats().maxHealth());
        }

        @Override
        public boolean isInCombat() {
            return Combat.isInCombat(requireNonNull(subject), clock);
        }
    }
}
