package dev.teem.server.simulate;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a simulation found. It holds no wall time, so the same world and seed always give the same.
 *
 * @param spawns by policy
 * @param despawns by band
 * @param rejections by reason
 * @param silent the spawners, directors and rules that never made a creature
 * @param turnedAway why scripted players could not join
 */
public record Findings(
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
        List<Series> caps,
        List<Heat> heat,
        List<Silence> silent,
        List<String> turnedAway) {

    /**
     * A count against its cap at even steps through the run. For a template it is the fullest of its spaces.
     *
     * @param limit null for no cap
     */
    public record Series(String space, String cap, @Nullable Integer limit, List<Integer> counts) {
        public int peak() {
            return counts.stream().mapToInt(Integer::intValue).max().orElse(0);
        }
    }

    /** The spawns of one space, or of all made from one template, in squares of so many blocks. */
    public record Heat(String space, int blocks, List<Square> squares) {}

    /** {@code x} and {@code z} are its lowest corner, in blocks. */
    public record Square(int x, int z, long spawns) {}

    /** {@code kind} is "spawner", "director" or "rule". */
    public record Silence(String kind, String name, String why) {}
}
