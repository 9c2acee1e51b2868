package peer;

import java.util.concurrent.ThreadLocalRandom;
import net.minestom.server.coordinate.Pos;

/** The layout of the benchmark's ground: one square plot for each player, in rows. */
record Field(int players, int plotBlocks, int columns, int width, int depth) {
    static final String HOST = "127.0.0.1";
    static final int GROUND = 1;
    // A player who circles this far past the middle of the plot crosses no border of a region or a chunk.
    private static final int HOME_OFFSET = 8;

    static Field of(String workload, int players) {
        int plotBlocks = workload.equals("battle") ? 64 : 128;
        int columns = (int) Math.ceil(Math.sqrt(players));
        return new Field(players, plotBlocks, columns, columns * plotBlocks, Math.ceilDiv(players, columns) * plotBlocks);
    }

    boolean contains(double x, double z) {
        return x >= 0 && x < width && z >= 0 && z < depth;
    }

    /** On a circle of radius 4, one radian a second is 4 blocks a second. */
    Pos playerPose(int player, double seconds) {
        double angle = player + seconds;
        return middleOf(player)
                .add(HOME_OFFSET + 4 * Math.cos(angle), 0, HOME_OFFSET + 4 * Math.sin(angle))
                .withYaw((float) Math.toDegrees(angle));
    }

    Pos middleOf(int plot) {
        return inPlot(plot, plotBlocks / 2, plotBlocks / 2);
    }

    Pos randomPointIn(int plot) {
        var random = ThreadLocalRandom.current();
        return inPlot(plot, random.nextDouble(plotBlocks), random.nextDouble(plotBlocks));
    }

    private Pos inPlot(int plot, double x, double z) {
        return new Pos(plot % columns * plotBlocks + x, GROUND, plot / columns * plotBlocks + z);
    }
}
