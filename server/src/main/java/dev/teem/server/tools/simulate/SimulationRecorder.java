package dev.teem.server.tools.simulate;

import dev.teem.server.admin.metrics.EnumLabels;
import dev.teem.server.core.TickOutput;
import dev.teem.server.core.World;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.entity.AppearCause;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.entity.SpawnPolicy;
import dev.teem.server.core.inventory.Drops;
import dev.teem.server.core.player.SessionEvent;
import dev.teem.server.core.population.search.Rejection;
import dev.teem.server.core.population.spawn.DespawnReason;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Accumulates statistics from each tick of a simulation, and builds the {@link SimulationResult}. Its memory does not grow with
 * the number of ticks.
 */
final class SimulationRecorder {
    private final World world;
    private final CreatureRecorder creatures;
    private final CapRecorder caps;
    private final SortedMap<String, HeatRecorder> heat = new TreeMap<>();
    private final Set<String> joinRefusals = new LinkedHashSet<>();
    private long kills;
    private long deliveries;

    SimulationRecorder(World world, long ticks) {
        this.world = world;
        this.creatures = new CreatureRecorder(world);
        this.caps = new CapRecorder(world, ticks);
    }

    void recordTick(TickOutput output) {
        creatures.recordTick(output);
        for (var spaceEvent : output.spaceEvents()) {
            var event = spaceEvent.event();
            if (event instanceof EntityStore.Appeared appeared && appeared.cause() == AppearCause.SPAWNED) {
                var space = spaceEvent.space().definition();
                heat.computeIfAbsent(space.name(), unused -> new HeatRecorder(space))
                        .recordSpawn(appeared.entity().path().from().cell());
            } else if (event instanceof Hit hit && hit.fatal() && hit.victim().isCreature()) {
                kills++;
            } else if (event instanceof Drops.Delivery) {
                deliveries++;
            }
        }
        for (var sessionEvent : output.sessionEvents()) {
            if (sessionEvent instanceof SessionEvent.Disconnected disconnected) {
                joinRefusals.add(disconnected.why().message());
            }
        }
        caps.recordTick();
    }

    SimulationResult buildResult(int players) {
        var settings = world.content().world();
        var globalSpawnState = world.services().globalSpawnState();
        var maps = heat.values().stream()
                .flatMap(space -> space.heatmaps().stream())
                .toList();
        return new SimulationResult(
                settings.name(),
                settings.seed(),
                world.tick(),
                settings.tickRate(),
                players,
                totals(SpawnPolicy.values(), globalSpawnState::spawns),
                totals(DespawnReason.values(), globalSpawnState::despawns),
                totals(Rejection.values(), globalSpawnState::rejections),
                kills,
                deliveries,
                world.spaces().releases(),
                caps.series(),
                maps,
                IdleSpawnerAnalysis.of(world),
                List.copyOf(joinRefusals),
                creatures.buildResult());
    }

    private static <E extends Enum<E>> Map<String, Long> totals(E[] kinds, ToLongFunction<E> total) {
        var totals = new LinkedHashMap<String, Long>();
        Stream.of(kinds).forEach(kind -> totals.put(EnumLabels.of(kind), total.applyAsLong(kind)));
        return totals;
    }
}
