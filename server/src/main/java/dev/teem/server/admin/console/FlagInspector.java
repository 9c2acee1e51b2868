package dev.teem.server.admin.console;

import dev.teem.content.FlagDefinition;
import dev.teem.content.Plural;
import dev.teem.server.admin.metrics.EnumLabels;
import dev.teem.server.core.World;
import dev.teem.server.core.base.Trace;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.Spaces;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Explains a flag's value for the console.
 *
 * @param space the space in which the flag is read, or null for the whole world
 */
record FlagInspector(
        World world, FlagDefinition flag, @Nullable Space space) implements Inspector {
    private static final int SPACES_NAMED = 5;

    /** Finds a flag by its name, which may follow a loaded space's name and a slash. Returns null if there is none. */
    static @Nullable FlagInspector find(World world, String key) {
        var flag = world.content().flags().get(Spaces.nameOfKey(key));
        return flag == null
                ? null
                : new FlagInspector(world, flag, world.spaces().find(Spaces.spaceOfKey(key)));
    }

    @Override
    public String kind() {
        return "flag";
    }

    @Override
    public String why() {
        String origin = switch (origin()) {
            case SPACE -> "set for this space, which outranks the world's value";
            case WORLD -> "set for the world from the console or by a host";
            case DEFAULT -> "the content's default";
        };
        return (isOn() ? "on: " : "off: ") + origin + (space == null ? describeExceptions() : "");
    }

    @Override
    public boolean spansSpaces() {
        return space == null;
    }

    private enum Origin {
        SPACE,
        WORLD,
        DEFAULT
    }

    private Origin origin() {
        if (space != null && space.view().ownFlags().containsKey(flag.name())) {
            return Origin.SPACE;
        }
        return world.ownFlags().containsKey(flag.name()) ? Origin.WORLD : Origin.DEFAULT;
    }

    private boolean isOn() {
        boolean inWorld = world.ownFlags().getOrDefault(flag.name(), flag.defaultOn());
        return space == null ? inWorld : space.view().ownFlags().getOrDefault(flag.name(), inWorld);
    }

    /** Names the loaded spaces whose own value differs from the world's. */
    private String describeExceptions() {
        Boolean opposite = !isOn();
        var names = world.spaces().loaded().stream()
                .filter(other -> opposite.equals(other.view().ownFlags().get(flag.name())))
                .map(Space::name)
                .toList();
        if (names.isEmpty()) {
            return "";
        }
        return "; " + (opposite ? "on" : "off") + " in " + Plural.listUpTo(SPACES_NAMED, names);
    }

    @Override
    public void addDetails(ConsoleReport report) {
        report.put("on", isOn()).put("value_of", EnumLabels.of(origin()));
    }

    @Override
    public List<Trace.Entry> decisions() {
        return List.of();
    }
}
