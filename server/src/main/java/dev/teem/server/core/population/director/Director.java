package dev.teem.server.core.population.director;

import static java.util.Objects.requireNonNull;

import dev.teem.content.DirectorDefinition;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.combat.Combat;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.entity.SpawnPolicy;
import dev.teem.server.core.interest.Subscriber;
import dev.teem.server.core.population.cap.SpawnQuota;
import dev.teem.server.core.population.cap.SpawnSource;
import dev.teem.server.core.population.search.SpawnCellSampler;
import dev.teem.server.core.population.spawn.SpawnContext;
import dev.teem.server.core.population.spawn.SpawnPlanner;
import dev.teem.server.core.population.spawn.SpawnRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Sends waves of creatures at the players of one space. These have the spawn policy {@code encounter}: they are not
 * saved, and they despawn. Each player has an intensity from 0 to 1, which rises with damage taken and nearby kills.
 * Each group of nearby players goes through the phases build up, sustain, fade and relax, driven by that intensity and
 * by timers.
 */
public final class Director extends SpawnSource {
    /** A wave that finds no cells out of the players' view is abandoned after this long. */
    private static final double WAVE_TIMEOUT_SECONDS = 20;

    private static final double GROUP_RADIUS_BLOCKS = 48;
    private static final double KILL_INTENSITY_RADIUS_BLOCKS = 16;
    private static final double INTENSITY_OF_A_KILL = 0.15;

    /** Losing half of one's health takes intensity from 0 to 1. */
    private static final double INTENSITY_OF_ALL_HEALTH = 2;

    private final SpawnContext context;
    private final Clock clock;
    private final SpawnPlanner planner;
    private final Map<Long, Double> intensities = new HashMap<>();
    private DirectorDefinition definition;
    private List<PacingCycle> cycles = List.of();
    private long lastStepTick;
    private long lastGroupingTick = Clock.LONG_AGO;

    public Director(SpawnContext context, SpawnPlanner planner, DirectorDefinition definition) {
        super(context.ids().next(), definition.name());
        this.context = context;
        this.clock = context.clock();
        this.planner = planner;
        this.definition = definition;
    }

    public DirectorDefinition definition() {
        return definition;
    }

    public void redefine(DirectorDefinition next) {
        definition = next;
    }

    public List<PacingCycle> cycles() {
        return cycles;
    }

    @Override
    public int maxAlive() {
        return definition.maxAlive();
    }

    @Override
    public boolean isEnabled() {
        return true;
    }

    /**
     * Returns the living and queued creatures of a cycle. Each creature counts against the player it was sent at, so
     * cycles can merge and split.
     */
    public int countOf(PacingCycle cycle) {
        return cycle.players.stream()
                .mapToInt(player -> quotaFor(player).committed())
                .sum();
    }

    @Override
    public int aliveSharingMax(SpawnQuota quota) {
        for (var cycle : cycles) {
            if (cycle.players.contains(quota.player())) {
                return cycle.players.stream()
                        .mapToInt(player -> quotaFor(player).alive())
                        .sum();
            }
        }
        return quota.alive();
    }

    public void onHit(Hit hit) {
        var victim = hit.victim();
        if (victim.isPlayer()) {
            raiseIntensity(
                    victim.id(),
                    INTENSITY_OF_ALL_HEALTH
                            * hit.amount()
                            / Math.max(1, victim.stats().maxHealth()));
        } else if (hit.fatal()) {
            for (var player : context.interest().within(victim.positionAt(clock.now()), KILL_INTENSITY_RADIUS_BLOCKS)) {
                raiseIntensity(player.id(), INTENSITY_OF_A_KILL);
            }
        }
    }

    private void raiseIntensity(long player, double rise) {
        intensities.put(player, Math.min(1, intensities.getOrDefault(player, 0.0) + rise));
    }

    public void forget(long player) {
        intensities.remove(player);
        lastGroupingTick = Clock.LONG_AGO;
        if (!context.interest().hasSubscribers()) {
            cycles = List.of();
        }
    }

    public void step() {
        if (cycles.isEmpty() || clock.hasPassed(lastGroupingTick, 1)) {
            regroup();
        }
        double drained = (double) (clock.now() - lastStepTick) / Math.max(1, definition.drainTicks());
        lastStepTick = clock.now();
        for (var cycle : cycles) {
            cycle.intensity = 0;
            for (long player : cycle.players) {
                cycle.intensity = Math.max(cycle.intensity, intensityOf(player));
                drain(player, drained);
            }
            advance(
                    cycle,
                    new SeededRandom(
                            context.seed(), "cycle", SeededRandom.hash(id(), cycle.players.get(0)), clock.now()));
            placeWave(cycle);
        }
    }

    public double intensityOf(long player) {
        return intensities.getOrDefault(player, 0.0);
    }

    private void drain(long player, double amount) {
        var avatar = context.entities().find(player);
        if (avatar != null && !Combat.isInCombat(avatar, clock)) {
            intensities.computeIfPresent(player, (unused, intensity) -> Math.max(0, intensity - amount));
        }
    }

    /**
     * Groups the players who are within 48 blocks of each other, directly or through other players. A group keeps the
     * cycle of its first member who had one, starting from the player who has been in the space longest.
     */
    private void regroup() {
        lastGroupingTick = clock.now();
        var before = new HashMap<Long, PacingCycle>();
        cycles.forEach(cycle -> cycle.players.forEach(player -> before.put(player, cycle)));
        var after = new LinkedHashSet<PacingCycle>();
        var grouped = new HashSet<Long>();
        for (var player : context.interest().players()) {
            if (player.scope() != null && grouped.add(player.id())) {
                var group = groupOf(player, grouped);
                var old =
                        group.stream().map(before::get).filter(Objects::nonNull).findFirst();
                var cycle = old.map(kept -> after.contains(kept) ? kept.split() : kept)
                        .orElseGet(() -> new PacingCycle(clock.now()));
                cycle.players = group;
                after.add(cycle);
            }
        }
        cycles = List.copyOf(after);
        removeQuotasIf(quota -> !grouped.contains(quota.player()) && quota.isUnused(clock.now()));
    }

    private List<Long> groupOf(Subscriber first, Set<Long> grouped) {
        var group = new ArrayList<>(List.of(first));
        for (int i = 0;
                i < group.size()
                        && grouped.size() < context.interest().players().size();
                i++) {
            for (var near : context.interest().within(group.get(i).feet(), GROUP_RADIUS_BLOCKS)) {
                if (near.scope() != null && grouped.add(near.id())) {
                    group.add(near);
                }
            }
        }
        return group.stream().map(Subscriber::id).toList();
    }

    private void advance(PacingCycle cycle, SeededRandom random) {
        boolean peaked = cycle.intensity >= definition.peak();
        boolean phaseEnded = clock.now() >= cycle.phaseEndTick;
        if (cycle.phase == PacingCycle.Phase.BUILD_UP && peaked) {
            enterPhase(cycle, PacingCycle.Phase.SUSTAIN, random.roll(definition.sustainTicks()));
        } else if (cycle.phase == PacingCycle.Phase.SUSTAIN && phaseEnded) {
            enterPhase(cycle, PacingCycle.Phase.FADE, 0);
            cycle.waveRemaining = 0;
        } else if (cycle.phase == PacingCycle.Phase.FADE && !peaked) {
            enterPhase(cycle, PacingCycle.Phase.RELAX, random.roll(definition.relaxTicks()));
        } else if (cycle.phase == PacingCycle.Phase.RELAX && phaseEnded) {
            enterPhase(cycle, PacingCycle.Phase.BUILD_UP, 0);
            cycle.nextWaveTick = clock.now();
        }
        if (cycle.phase == PacingCycle.Phase.BUILD_UP && clock.now() >= cycle.nextWaveTick) {
            int size = random.roll(definition.wave());
            cycle.waveRemaining = size;
            cycle.waveDeadlineTick = clock.now() + clock.secondsToTicks(WAVE_TIMEOUT_SECONDS);
            cycle.nextWaveTick = clock.now() + random.roll(definition.waveEveryTicks());
            var players = cycle.players;
            spawnLog().trace().add(clock.now(), () -> "a wave of " + size + " for players " + players);
        }
    }

    private void enterPhase(PacingCycle cycle, PacingCycle.Phase phase, int ticks) {
        cycle.phase = phase;
        cycle.phaseEndTick = clock.now() + ticks;
        var players = cycle.players;
        double intensity = cycle.intensity;
        spawnLog()
                .trace()
                .add(
                        clock.now(),
                        () -> String.format(
                                Locale.ROOT,
                                "%s at intensity %.2f for players %s",
                                phase.name().toLowerCase(Locale.ROOT),
                                intensity,
                                players));
    }

    private void placeWave(PacingCycle cycle) {
        cycle.waveRemaining = clock.now() > cycle.waveDeadlineTick
                ? 0
                : Math.min(cycle.waveRemaining, Math.max(0, maxAlive() - countOf(cycle)));
        if (cycle.waveRemaining == 0 || !planner.hasBudget()) {
            return;
        }
        var random = planner.randomFor(quotaFor(cycle.players.get(0)), "ground");
        var player = context.interest().find(cycle.players.get((int) random.nextLongBelow(cycle.players.size())));
        var scope = player == null ? null : player.scope();
        if (player == null || scope == null) {
            return;
        }
        var band = requireNonNull(
                SpawnRequest.spawnBandBox(player, definition.distance()).intersection(scope));
        var terrain = context.terrain().loader();
        terrain.requestLoad(band);
        planner.chargeTurn(terrain.requestCost(band));
        var request = new SpawnRequest(
                quotaFor(player.id()),
                SpawnPolicy.ENCOUNTER,
                definition.rules(),
                new SpawnCellSampler.Area(band, random),
                player,
                definition.distance(),
                Double.POSITIVE_INFINITY,
                cycle.waveRemaining,
                Math.max(1, cycle.waveRemaining / definition.rules().size()),
                clock.now());
        cycle.waveRemaining -= planner.plan(request).queued();
    }
}
