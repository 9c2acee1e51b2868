package dev.teem.server.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Content;
import dev.teem.content.SpaceDefinition;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Tenure;
import dev.teem.server.core.population.Cap;
import dev.teem.server.core.population.Population;
import dev.teem.server.core.population.Spawner;
import dev.teem.server.core.space.Space;
import java.util.List;
import java.util.function.Predicate;

/**
 * An independent check of the population caps. It recounts a space's creatures from scratch, and fails if the server's
 * counters disagree or if a creature that spawned on this tick exceeds a cap.
 */
final class CapOracle {
    private CapOracle() {}

    static void check(Content content, Space space, List<Entity> spawned, boolean anyCreated) {
        var population = space.parts().population();
        var caps = content.spaces().get(space.definition().name()).population();
        var all = space.parts().entities().all();
        var living = all.stream()
                .filter(entity -> entity.isCreature() && entity.isAlive())
                .toList();
        long counted = all.stream()
                        .filter(entity -> !entity.isPlayer() && entity.owner() == 0)
                        .count()
                + population.queued();
        assertThat(space.parts().limit().taken())
                .as("the kept count under the entity limit")
                .isEqualTo(counted);
        for (var tenure : Tenure.values()) {
            assertThat(population.census().living(tenure))
                    .as("the kept count of %s", tenure)
                    .isEqualTo(count(living, creature -> creature.tenure() == tenure));
        }
        if (population.queued() == 0 && !spawned.isEmpty()) {
            checkKeptCounts(population, living);
        }
        if (anyCreated) {
            under("entity_limit", counted, caps.entityLimit());
        }
        for (var creature : spawned) {
            checkSpawn(content, space, caps, living, creature);
        }
    }

    private static void checkKeptCounts(Population population, List<Entity> living) {
        var ambient = living.stream()
                .filter(creature -> creature.tenure() == Tenure.AMBIENT)
                .toList();
        for (var use : population.capUses()) {
            if (use.cap() == Cap.AMBIENT_CAP) {
                assertThat(use.count()).as("the kept count of %s", use).isEqualTo(ambient.size());
            } else if (use.cap() == Cap.CATEGORY) {
                long kin = count(
                        ambient,
                        creature -> population
                                .census()
                                .originOf(creature)
                                .category()
                                .equals(use.name()));
                assertThat(use.count()).as("the kept count of %s", use).isEqualTo(kin);
            }
        }
    }

    private static void checkSpawn(
            Content content, Space space, SpaceDefinition.Population caps, List<Entity> living, Entity creature) {
        var census = space.parts().population().census();
        var origin = census.originOf(creature);
        var peers = living.stream()
                .filter(other -> other.tenure() == creature.tenure() && census.originOf(other) != null)
                .toList();
        var breeder = origin.breeder();
        int maxAlive = breeder instanceof Spawner
                ? content.placements().get(breeder.name()).spawner().maxAlive()
                : content.directors().get(breeder.name()).maxAlive();
        under(
                "max_alive",
                count(
                        living,
                        other -> census.originOf(other) != null
                                && census.originOf(other).breeder() == breeder
                                && census.originOf(other).lotPlayer() == origin.lotPlayer()),
                maxAlive);
        if (creature.tenure() == Tenure.ENCOUNTER) {
            under("encounter_ceiling", peers.size(), caps.encounterCeiling());
        } else if (creature.tenure() == Tenure.AMBIENT) {
            var category = content.categories().get(origin.category());
            var kin = peers.stream()
                    .filter(other -> census.originOf(other).category().equals(category.name()))
                    .toList();
            under("ambient_cap", peers.size(), caps.ambientCap());
            under("the category cap", kin.size(), category.cap());
            if (origin.player() != 0) {
                under(
                        "per_player",
                        count(kin, other -> census.originOf(other).player() == origin.player()),
                        category.perPlayer());
            }
        }
    }

    private static long count(List<Entity> entities, Predicate<Entity> counts) {
        return entities.stream().filter(counts).count();
    }

    private static void under(String cap, long count, int limit) {
        assertThat(count).as("promise 1: the count under %s", cap).isLessThanOrEqualTo(limit);
    }
}
