package dev.teem.server.tools.simulate;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The result of {@code teem simulate}. It holds no wall-clock time, so the same world and seed always give the same
 * result.
 *
 * @param spawns counts by spawn policy
 * @param despawns counts by despawn band
 * @param rejections counts by reason
 * @param silent the spawners, directors and rules that never spawned a creature
 * @param turnedAway the reasons why simulated players could not join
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
        List<String> turnedAway) {

    /**
     * The creature count under one cap, sampled at even intervals through the run. For a template, each sample is the
     * highest count among its instances.
     *
     * @param limit null for no cap
     */
    public record CapSeries(
            String space, String cap, @Nullable Integer limit, List<Integer> counts) {
        public int peak() {
            return counts.stream().mapToInt(Integer::intValue).max().orElse(0);
        }
    }

    /**
     * Where creatures spawned in one space, or in all instances of one template, counted in squares that are
     * {@code blocks} wide.
     */
    public record Heatmap(String space, int blocks, List<Square> squares) {}

    /** One square of a heatmap. {@code x} and {@code z} are its lowest corner, in blocks. */
    public record Square(int x, int z, long spawns) {}

    /**
     * A spawner, director or rule that never spawned a creature, with the reason. {@code kind} is "spawner", "director"
     * or "rule".
     */
    public record IdleSource(String kind, String name, String why) {}
}
