package dev.teem.server.tools.bench;

import dev.teem.content.ContentException;
import dev.teem.server.core.Phase;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.building.ExitScheduler;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.action.SubscribeAction;
import dev.teem.server.core.command.host.TeleportCommand;
import java.io.IOException;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Times a release pass, the periodic step in which buildings let out the occupants that are due. It compares a pass of
 * 100 occupants in a small city with the same pass in a large city, on the real tick in this process.
 */
final class ReleasePass {
    private static final int DUE = 100;
    private static final int PASSES_SKIPPED = 20;
    private static final int PASSES_TIMED = 60;

    private ReleasePass() {}

    static void compare(Bench bench, BenchReport report, int few, int many) throws IOException, ContentException {
        bench.benchOptions().reportProgress("timing release passes among " + few + " and " + many + " residents");
        // Warms up the JIT compiler, which would otherwise favor whichever size is measured second.
        millisAmong(bench, few);
        double amongMany = millisAmong(bench, many);
        double amongFew = millisAmong(bench, few);
        report.add("passAmongFew", "A pass of " + DUE + " among " + few, amongFew, "ms");
        report.add("passAmongMany", "A pass of " + DUE + " among " + many, amongMany, "ms");
        report.add("passRatio", "The ratio of those", amongMany / amongFew, "");
    }

    /**
     * Returns the median milliseconds of a pass, scaled to 100 releases. Residents' first exits are spread over the
     * length of a stay, so that length sets how many are due. They actually leave in the flush phase, so it is timed
     * too.
     */
    private static double millisAmong(Bench bench, int residents) throws IOException, ContentException {
        try (var city = new HeadlessHarness(
                bench.writeWorld(CityWorkload.yaml(residents, residents * ExitScheduler.PASS_TICKS / DUE)))) {
            watchEveryDoor(city);
            DoubleStream.Builder millis = DoubleStream.builder();
            for (int tick = 0; tick < (PASSES_SKIPPED + PASSES_TIMED) * ExitScheduler.PASS_TICKS; tick++) {
                long before = city.world().spaces().releases();
                city.step();
                long released = city.world().spaces().releases() - before;
                if (released > 0 && tick >= PASSES_SKIPPED * ExitScheduler.PASS_TICKS) {
                    millis.add((city.nanosOf(Phase.BUILDINGS) + city.nanosOf(Phase.FLUSH)) / 1e6 * DUE / released);
                }
            }
            return MeasurementWindow.median(millis.build());
        }
    }

    private static void watchEveryDoor(HeadlessHarness city) {
        var onlinePlayers = city.join(0, CityWorkload.PLAYERS);
        for (int district = 0; district < onlinePlayers.size(); district++) {
            var middle = CityWorkload.middleOf(district);
            var feet = Position.floorOf((int) middle.x(), HeightLookup.LEVEL, (int) middle.z());
            var onlinePlayer = onlinePlayers.get(district);
            city.command(List.of(new TeleportCommand(onlinePlayer.player().id(), WorldFolders.SPACE, feet)));
            city.send(new Input.Request(onlinePlayer.session(), 0, new SubscribeAction(1, 0)));
        }
    }
}
