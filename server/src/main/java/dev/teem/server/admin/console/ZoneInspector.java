package dev.teem.server.admin.console;

import dev.teem.content.Plural;
import dev.teem.content.Zone;
import dev.teem.server.core.World;
import dev.teem.server.core.base.Trace;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.Spaces;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Explains a zone for the console: where it is, its rules, and how many players are in it.
 *
 * @param spaces the loaded spaces whose players are counted
 */
record ZoneInspector(World world, Zone zone, List<Space> spaces, boolean spansSpaces) implements Inspector {
    /** Finds a zone by its name, which may follow a loaded space's name and a slash. Returns null if there is none. */
    static @Nullable ZoneInspector find(World world, String key) {
        var zone = world.content().zones().get(Spaces.nameOfKey(key));
        if (zone == null) {
            return null;
        }
        String only = Spaces.spaceOfKey(key);
        var spaces = world.spaces().loaded().stream()
                .filter(space -> space.definition().name().equals(zone.space()))
                .filter(space -> only.isEmpty() || space.name().equals(only))
                .toList();
        boolean inAllInstances = only.isEmpty() && !world.content().isNamedSpace(zone.space());
        return spaces.isEmpty() && !only.isEmpty() ? null : new ZoneInspector(world, zone, spaces, inAllInstances);
    }

    @Override
    public String kind() {
        return "zone";
    }

    @Override
    public String why() {
        return "from " + zone.box().min() + " to " + zone.box().max() + " in " + zone.space()
                + describeRule("pvp", zone.pvp()) + describeRule("build", zone.build()) + "; "
                + Plural.count(playersInside().size(), "player") + " inside";
    }

    private static String describeRule(String rule, @Nullable Boolean allowed) {
        return allowed == null ? "" : (allowed ? "; allows " : "; forbids ") + rule;
    }

    private List<Long> playersInside() {
        var counted = Set.copyOf(spaces);
        return world.players().playerCache().online().stream()
                .filter(online -> counted.contains(online.space())
                        && zone.box().contains(online.feet().cell()))
                .map(online -> online.player().id())
                .toList();
    }

    @Override
    public void addDetails(ConsoleReport report) {
        report.put("space", zone.space())
                .put("from", zone.box().min())
                .put("to", zone.box().max())
                .put("pvp", zone.pvp())
                .put("build", zone.build())
                .put(
                        "players",
                        playersInside().stream().limit(ConsoleReport.MAX_ROWS).toList());
    }

    @Override
    public List<Trace.Entry> decisions() {
        return List.of();
    }
}
