package dev.teem.server.tools.simulate;

import dev.teem.content.Archetype;
import dev.teem.content.BehaviorDefinition;
import dev.teem.content.Faction;
import dev.teem.server.core.TickOutput;
import dev.teem.server.core.World;
import dev.teem.server.core.behavior.goal.Goals;
import dev.teem.server.core.combat.DeathCounts;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.space.SpaceView;
import dev.teem.server.tools.simulate.SimulationResult.IdleSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Records what the creatures of a simulation do: which goals they run, whom they fight and what noticing each other
 * costs. From that it finds the factions and goals of the content that never came into play.
 */
final class CreatureRecorder {
    private final World world;
    private final Map<String, Long> goalSeconds = new TreeMap<>();

    /** By the name of a behavior, the names of its goals that have run. Two goals of one name count as one. */
    private final Map<String, Set<String>> goalsRun = new HashMap<>();

    private final Set<String> factionsSeen = new HashSet<>();
    private final Set<String> factionsThatFought = new HashSet<>();
    private long ticksAtPerceptionLimit;

    CreatureRecorder(World world) {
        this.world = world;
    }

    void recordTick(TickOutput output) {
        for (var spaceEvent : output.spaceEvents()) {
            if (spaceEvent.event() instanceof EntityStore.Appeared appeared) {
                addFaction(factionsSeen, appeared.entity());
            } else if (spaceEvent.event() instanceof Hit hit && hit.isAttack()) {
                addFaction(factionsThatFought, hit.victim());
                addFaction(factionsThatFought, world.spaces().findEntity(hit.attacker()));
            }
        }
        ticksAtPerceptionLimit += world.services().perceptionBudget().hasLeft() ? 0 : 1;
        recordGoals(output);
    }

    private static void addFaction(Set<String> factions, @Nullable Entity entity) {
        if (entity != null && entity.isCreature()) {
            factions.add(entity.archetype().faction().name());
        }
    }

    /**
     * Looks at every creature once a second. In between it looks at those that have changed, so that it does not miss a
     * goal that ran only briefly.
     */
    private void recordGoals(TickOutput output) {
        boolean secondIsUp = output.tick() % world.services().clock().tickRate() == 0;
        for (var changes : output.spaces()) {
            if (!changes.space().isLoaded()) {
                continue;
            }
            var view = changes.space().view();
            if (secondIsUp) {
                view.entities().forEach(entity -> recordGoal(view, entity, 1));
            } else {
                changes.entities().forEach(change -> recordGoal(view, change.entity(), 0));
            }
        }
    }

    private void recordGoal(SpaceView view, Entity entity, long seconds) {
        var goal = entity.isCreature() ? view.runningGoalOf(entity) : null;
        if (goal != null) {
            var archetype = entity.archetype();
            String behavior = entity.isTamed() ? archetype.tamedBehavior() : archetype.behavior();
            goalsRun.computeIfAbsent(behavior, name -> new HashSet<>()).add(goal);
            goalSeconds.merge(goal, seconds, Long::sum);
        }
    }

    SimulationResult.Creatures buildResult() {
        var services = world.services();
        var unused = new ArrayList<IdleSource>();
        world.content().factions().values().forEach(faction -> addIfUnused(faction, unused));
        world.content().behaviors().values().stream()
                .filter(behavior -> !Goals.CATALOG.builtInBehaviors().containsKey(behavior.name()))
                .forEach(behavior -> addUnusedGoals(behavior, unused));
        return new SimulationResult.Creatures(
                goalSeconds,
                services.deathCounts().of(DeathCounts.Killer.WILD_CREATURE),
                services.evadeCount().total(),
                services.effectCounts().applied(),
                services.perceptionBudget().total(),
                ticksAtPerceptionLimit,
                unused);
    }

    private void addIfUnused(Faction faction, List<IdleSource> unused) {
        String name = faction.name();
        boolean hasFoes = !faction.enemies().isEmpty() || !faction.predators().isEmpty();
        if (name.equals(Faction.PLAYERS)) {
            return;
        } else if (!factionsSeen.contains(name)) {
            boolean hasMembers = world.content().archetypes().values().stream()
                    .map(Archetype::faction)
                    .anyMatch(faction::equals);
            unused.add(new IdleSource(
                    "faction", name, hasMembers ? "none of its creatures appeared" : "no archetype belongs to it"));
        } else if (hasFoes && !factionsThatFought.contains(name)) {
            unused.add(new IdleSource("faction", name, "its creatures never attacked and were never attacked"));
        }
    }

    private void addUnusedGoals(BehaviorDefinition behavior, List<IdleSource> unused) {
        var run = goalsRun.get(behavior.name());
        if (run == null) {
            unused.add(new IdleSource("behavior", behavior.name(), "no creature ran any of its goals"));
            return;
        }
        behavior.goals().stream()
                .map(goal -> goal.type().name())
                .distinct()
                .filter(goal -> !run.contains(goal))
                .forEach(goal -> unused.add(new IdleSource(
                        "goal", goal + " of " + behavior.name(), "it was never the first goal that could run")));
    }
}
