package dev.teem.server.core.population;

import dev.teem.content.Archetype;
import dev.teem.content.Cell;
import dev.teem.content.condition.Facts;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Entities;
import dev.teem.server.core.entity.Kind;
import dev.teem.server.core.interest.Interest;
import dev.teem.server.core.terrain.Light;
import dev.teem.server.core.terrain.Terrain;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Measures cells for the conditions of rules and variants. */
final class Survey {
    private static final int UNMEASURED = -1;

    private final Clock clock;
    private final Terrain terrain;
    private final Light light;
    private final Entities entities;
    private final Interest interest;
    private final SpawnQueue queue;

    Survey(Clock clock, Terrain terrain, Entities entities, Interest interest, SpawnQueue queue) {
        this.clock = clock;
        this.terrain = terrain;
        this.light = new Light(terrain, clock);
        this.entities = entities;
        this.interest = interest;
        this.queue = queue;
    }

    /** Facts that are measured when first asked for. Queued spawns and the herd so far count as nearby. */
    Facts of(Cell cell, List<Herd.Member> herdSoFar) {
        return new CellFacts(cell, herdSoFar);
    }

    private final class CellFacts implements Facts {
        private final Cell cell;
        private final List<Herd.Member> herdSoFar;
        private int lightLevel = UNMEASURED;
        private double playerDistance = UNMEASURED;

        CellFacts(Cell cell, List<Herd.Member> herdSoFar) {
            this.cell = cell;
            this.herdSoFar = herdSoFar;
        }

        @Override
        public String ground() {
            return terrain.blockAt(cell.plus(0, -1, 0)).name();
        }

        @Override
        public int light() {
            if (lightLevel == UNMEASURED) {
                lightLevel = light.at(cell);
            }
            return lightLevel;
        }

        @Override
        public boolean sky() {
            return terrain.isUnderSky(cell);
        }

        @Override
        public boolean night() {
            return clock.isNight();
        }

        @Override
        public String biome() {
            return terrain.biomeAt(cell);
        }

        @Override
        public int height() {
            return cell.y();
        }

        @Override
        public double playerDistance() {
            if (playerDistance == UNMEASURED) {
                playerDistance = interest.distanceToNearest(Position.floorOf(cell));
            }
            return playerDistance;
        }

        @Override
        public int countOfArchetype(String archetype, double within) {
            return count(within, kind -> kind.name().equals(archetype));
        }

        @Override
        public int countOfCategory(String category, double within) {
            return count(
                    within,
                    kind -> kind.category() != null && kind.category().name().equals(category));
        }

        private int count(double within, Predicate<Archetype> counts) {
            var feet = Position.floorOf(cell);
            long living = entities.near(feet, within, Kind.CREATURE).stream()
                    .filter(creature -> creature.isAlive() && counts.test(creature.archetype()))
                    .count();
            long coming = Stream.concat(queue.members(), herdSoFar.stream())
                    .filter(member -> counts.test(member.archetype()))
                    .filter(member -> Position.floorOf(member.cell()).isWithin(within, feet))
                    .count();
            return (int) (living + coming);
        }
    }
}
