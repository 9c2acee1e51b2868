package dev.teem.server.tools.simulate;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The result of {@code teem simulate}, which runs a world with scripted players to show how it fills with creatures.
 * The counts are totals over the whole run and all spaces. The result holds no wall-clock time, so the same world and
 * seed always give the same result.
 *
 * @param world the world's name
 * @param ticks how many ticks were run
 * @param tickRate ticks per second of world time
 * @param players how many scripted players tried to join
 * @param spawns the creatures spawned, by spawn policy, such as "ambient" or "encounter"
 * @param despawns the creatures that the server removed as no longer needed, by reason: "unloaded", "far", "idle"
 *     or "excess"
 * @param rejections how often a candidate cell, a spawn attempt or a queued spawn produced no creature, by reason,
 *     such as "in_view" or "max_alive"
 * @param kills the creatures that were killed
 * @param deliveries the drops (items lying in the world) that went into a player's inventory
 * @param releases how often a creature came out of a building, or out of a creature that carried it
 * @param caps the count over time under each cap (a limit on the number of creatures) whose count was ever
 *     above 0
 * @param heat where creatures spawned, for each space that had a spawn, and for each floor of a mesh level
 * @param silent the spawners, directors (senders of waves) and spawn rules that never spawned a creature
 * @param turnedAway the distinct reasons why scripted players could not join
 */
public record SimulationResult(
        String world,
        long seed,
        long ticks,
        int tickRate,
        int players,
        Map<String, Long> spawns,
        Map<String, Long> despawns,
        Map<String, Long> rejections,
        long kills,
        long deliveries,
        long releases,
        List<CapSeries> caps,
        List<Heatmap> heat,
        List<IdleSource> silent,
        List<String> turnedAway,
        Creatures creatures) {

    /**
     * What the creatures did.
     *
     * @param goalSeconds by the name of a goal, the time for which it ran, summed over all creatures
     * @param kills the players and creatures that wild creatures killed
     * @param evades how often a creature gave up a fight in which it could not strike back
     * @param effects how often a timed effect was applied
     * @param perception the work spent on noticing others, in the units of {@code budgets.perception}
     * @param ticksAtPerceptionLimit the ticks that used up that budget, so that some creatures noticed others late
     * @param unused the factions, behaviors and goals of the content that never came into play
     */
    public record Creatures(
            Map<String, Long> goalSeconds,
            long kills,
            long evades,
            long effects,
            long perception,
            long ticksAtPerceptionLimit,
            List<IdleSource> unused) {}

    /**
     * The count under one cap (a limit on the number of creatures) during the run.
     *
     * @param space the name of a space, or of a template from which spaces are copied; for a template, each count
     *     is the highest among its copies
     * @param cap the kind of cap, followed by the spawner's or category's name if it has one
     * @param limit the cap's value, or null if it is unlimited
     * @param counts the most living and queued creatures that any tick ended with, for each of up to 240 equal
     *     intervals of the run
     */
    public record CapSeries(
            String space, String cap, @Nullable Integer limit, List<Integer> counts) {
        public int peak() {
            return counts.stream().mapToInt(Integer::intValue).max().orElse(0);
        }
    }

    /**
     * Where creatures spawned in one space, or in all the spaces copied from one template.
     *
     * @param blocks the side of a square, in blocks
     * @param squares only the squares that had a spawn
     * @param floor the y of the floor on or over which these creatures spawned, or null unless the space is a mesh with
     *     several floors
     */
    public record Heatmap(
            String space,
            int blocks,
            List<Square> squares,
            @Nullable Integer floor) {}

    /** One square of a heatmap. {@code x} and {@code z} are its lowest corner, in blocks. */
    public record Square(int x, int z, long spawns) {}

    /**
     * A part of the content that did nothing, with the reason. {@code kind} is "spawner", "director" or "rule" for one
     * that never spawned a creature, and "faction", "behavior" or "goal" for one that never came into play.
     */
    public record IdleSource(String kind, String name, String why) {}
}
