package dev.teem.content;

import java.util.List;

/**
 * The definition of a director, which sends waves of creatures at the players of a space. It builds up until the
 * players are hard pressed, holds that peak and then lets them relax.
 *
 * @param maxAlive the most creatures alive for one group of players, which has a pacing cycle of its own
 * @param peak the intensity, from 0 to 1, that ends the build-up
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
