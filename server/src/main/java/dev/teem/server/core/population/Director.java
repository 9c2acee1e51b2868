package dev.teem.server.core.population;

import static java.util.Objects.requireNonNull;

import dev.teem.content.DirectorDefinition;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Dice;
import dev.teem.server.core.combat.Combat;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.entity.Tenure;
import dev.teem.server.core.interest.Subscriber;
import dev.teem.server.core.terrain.Chunk;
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
 * Sends waves of encounter creatures at the players of one space. Each player has an intensity from 0 to 1, which rises
 * with damage taken and nearby kills. Each group of nearby players goes through the phases build up, sustain, fade and
 * relax, driven by that intensity and by timers.
 */
public final class Director extends Breeder {
    /** A wave that finds no cells out of the players' view is abandoned after this long. */
    private static final double WAVE_PATIENCE_SECONDS = 20;

    private static final double SHARED_WITHIN_BLOCKS = 48;
    private static final double KILL_FELT_WITHIN_BLOCKS = 16;
    private static final double INTENSITY_OF_A_KILL = 0.15;

    /** Losing half of one's health takes intensity from 0 to 1. */
    private static final double INTENSITY_OF_ALL_HEALTH = 2;

    private final Habitat habitat;
    private final Clock clock;
    private final Muster muster;
    private final Map<Long, Double> intensities = new HashMap<>();
    private DirectorDefinition definition;
    private List<Cycle> cycles = List.of();
    private long lastStepTick;
    private long lastGroupingTick = Clock.LONG_AGO;

    Director(Habitat habitat, Muster muster, DirectorDefinition definition) {
        super(habitat.ids().next(), definition.name());
        this.habitat = habitat;
        this.clock = habitat.clock();
        this.muster = muster;
        this.definition = definition;
    }

    public DirectorDefinition definition() {
        return definition;
    }

    void redefine(DirectorDefinition next) {
        definition = next;
    }

    public List<Cycle> cycles() {
        return cycles;
    }

    @Override
    public int maxAlive() {
        return definition.maxAlive();
    }

    @Override
    boolean isEnabled() {
        return true;
    }

    /**
     * Returns the living and queued creatures of a cycle. Each creature counts against the player it was sent at, so
     * cycles can merge and split.
     */
    public int countOf(Cycle cycle) {
        return cycle.players.stream().mapToInt(player -> lot(player).promised()).sum();
    }

    @Override
    int livingInRoomOf(Lot lot) {
        for (var cycle : cycles) {
            if (cycle.players.contains(lot.player)) {
                return cycle.players.stream()
                        .mapToInt(player -> lot(player).living.size())
                        .sum();
            }
        }
        return lot.living.size();
    }

    void noteHit(Hit hit) {
        var victim = hit.victim();
        if (victim.isPlayer()) {
            stir(
                    victim.id(),
                    INTENSITY_OF_ALL_HEALTH
                            * hit.amount()
                            / Math.max(1, victim.stats().maxHealth()));
        } else if (hit.fatal()) {
            for (var player : habitat.interest().within(victim.positionAt(clock.now()), KILL_FELT_WITHIN_BLOCKS)) {
                stir(player.id(), INTENSITY_OF_A_KILL);
            }
        }
    }

    private void stir(long player, double rise) {
        intensities.put(player, Math.min(1, intensities.getOrDefault(player, 0.0) + rise));
    }

    void forget(long player) {
        intensities.remove(player);
        lastGroupingTick = Clock.LONG_AGO;
        if (!habitat.interest().hasSubscribers()) {
            cycles = List.of();
        }
    }

    void step() {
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
            advance(cycle, new Dice(habitat.seed(), "cycle", Dice.hash(id(), cycle.players.get(0)), clock.now()));
            placeWave(cycle);
        }
    }

    public double intensityOf(long player) {
        return intensities.getOrDefault(player, 0.0);
    }

    private void drain(long player, double amount) {
        var body = habitat.entities().find(player);
        if (body != null && !Combat.isInCombat(body, clock)) {
            intensities.computeIfPresent(player, (unused, intensity) -> Math.max(0, intensity - amount));
        }
    }

    /**
     * Groups the players who are within 48 blocks of each other, directly or through other players. A group keeps the
     * cycle of its first member who had one, starting from the player who has been in the space longest.
     */
    private void regroup() {
        lastGroupingTick = clock.now();
        var before = new HashMap<Long, Cycle>();
        cycles.forEach(cycle -> cycle.players.forEach(player -> before.put(player, cycle)));
        var after = new LinkedHashSet<Cycle>();
        var grouped = new HashSet<Long>();
        for (var player : habitat.interest().players()) {
            if (player.scope() != null && grouped.add(player.id())) {
                var group = groupOf(player, grouped);
                var old =
                        group.stream().map(before::get).filter(Objects::nonNull).findFirst();
                var cycle = old.map(kept -> after.contains(kept) ? kept.split() : kept)
                        .orElseGet(() -> new Cycle(clock.now()));
                cycle.players = group;
                after.add(cycle);
            }
        }
        cycles = List.copyOf(after);
        lots.values().removeIf(lot -> !grouped.contains(lot.player) && lot.isUnused(clock.now()));
    }

    private List<Long> groupOf(Subscriber first, Set<Long> grouped) {
        var group = new ArrayList<>(List.of(first));
        for (int i = 0;
                i < group.size()
                        && grouped.size() < habitat.interest().players().size();
                i++) {
            for (var near : habitat.interest().within(group.get(i).feet(), SHARED_WITHIN_BLOCKS)) {
                if (near.scope() != null && grouped.add(near.id())) {
                    group.add(near);
                }
            }
        }
        return group.stream().map(Subscriber::id).toList();
    }

    private void advance(Cycle cycle, Dice dice) {
        boolean peaked = cycle.intensity >= definition.peak();
        boolean over = clock.now() >= cycle.phaseEndTick;
        if (cycle.phase == Cycle.Phase.BUILD_UP && peaked) {
            enter(cycle, Cycle.Phase.SUSTAIN, dice.roll(definition.sustainTicks()));
        } else if (cycle.phase == Cycle.Phase.SUSTAIN && over) {
            enter(cycle, Cycle.Phase.FADE, 0);
            cycle.owed = 0;
        } else if (cycle.phase == Cycle.Phase.FADE && !peaked) {
            enter(cycle, Cycle.Phase.RELAX, dice.roll(definition.relaxTicks()));
        } else if (cycle.phase == Cycle.Phase.RELAX && over) {
            enter(cycle, Cycle.Phase.BUILD_UP, 0);
            cycle.nextWaveTick = clock.now();
        }
        if (cycle.phase == Cycle.Phase.BUILD_UP && clock.now() >= cycle.nextWaveTick) {
            int size = dice.roll(definition.wave());
            cycle.owed = size;
            cycle.owedUntilTick = clock.now() + clock.seconds(WAVE_PATIENCE_SECONDS);
            cycle.nextWaveTick = clock.now() + dice.roll(definition.waveEveryTicks());
            var players = cycle.players;
            ledger().trace().add(clock.now(), () -> "a wave of " + size + " for players " + players);
        }
    }

    private void enter(Cycle cycle, Cycle.Phase phase, int ticks) {
        cycle.phase = phase;
        cycle.phaseEndTick = clock.now() + ticks;
        var players = cycle.players;
        double intensity = cycle.intensity;
        ledger().trace()
                .add(
                        clock.now(),
                        () -> String.format(
                                Locale.ROOT,
                                "%s at intensity %.2f for players %s",
                                phase.name().toLowerCase(Locale.ROOT),
                                intensity,
                                players));
    }

    private void placeWave(Cycle cycle) {
        cycle.owed =
                clock.now() > cycle.owedUntilTick ? 0 : Math.min(cycle.owed, Math.max(0, maxAlive() - countOf(cycle)));
        if (cycle.owed == 0 || !muster.hasBudget()) {
            return;
        }
        var dice = muster.diceFor(lot(cycle.players.get(0)), "ground");
        var player = habitat.interest().find(cycle.players.get((int) dice.below(cycle.players.size())));
        var scope = player == null ? null : player.scope();
        if (player == null || scope == null) {
            return;
        }
        var band = requireNonNull(Call.bandOf(player, definition.distance()).intersection(scope));
        habitat.terrain().need(band);
        muster.chargeTurn(band.sizeX() * band.sizeZ() / (Chunk.SIDE * Chunk.SIDE));
        var call = new Call(
                lot(player.id()),
                Tenure.ENCOUNTER,
                definition.rules(),
                new Ground.Area(band, dice),
                player,
                definition.distance(),
                Double.POSITIVE_INFINITY,
                cycle.owed,
                Math.max(1, cycle.owed / definition.rules().size()),
                clock.now());
        cycle.owed -= muster.answer(call).queued();
    }
}
