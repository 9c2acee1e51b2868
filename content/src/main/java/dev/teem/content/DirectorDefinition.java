package dev.teem.content;

import java.util.List;

/**
 * The definition of a director, which sends waves of creatures at the players of a space. It builds up until the
 * players are hard pressed, holds that peak and then lets them relax.
 *
 * @param maxAlive the most creatures alive for one group of players, which has a pacing cycle of its own
 * @param wave how many creatures one wave has
 * @param waveEveryTicks the time between waves during the build-up
 * @param peak the intensity, from 0 to 1, that ends the build-up
 * @param sustainTicks how long the peak is held
 * @param relaxTicks the calm before the next build-up
 * @param drainTicks how long full intensity takes to fall to 0 out of combat
 */
public record DirectorDefinition(
        String name,
        String space,
        List<SpawnRule> rules,
        int maxAlive,
        Range wave,
        Range waveEveryTicks,
        SpawnDistance distance,
        double peak,
        Range sustainTicks,
        Range relaxTicks,
        int drainTicks) {

    public DirectorDefinition {
        rules = List.copyOf(rules);
    }
}
