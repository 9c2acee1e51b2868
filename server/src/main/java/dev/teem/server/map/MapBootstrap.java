package dev.teem.server.map;

import dev.teem.server.auth.Role;
import dev.teem.server.core.World;
import dev.teem.server.core.space.Space;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The JSON that the live map's page fetches first, with what it needs to connect to the WebSocket port and pick a
 * space.
 *
 * @param name the world's name
 * @param role the role of the caller's token
 * @param universe whether the world has a universe map
 * @param start the name of the space to show first, or "" if there is none
 * @param spaces the spaces that the content defines, and then the loaded copies of templates, each up to a limit
 */
record MapBootstrap(
        String name, String role, int wsPort, boolean tls, boolean universe, String start, List<SpaceSummary> spaces) {
    private static final int MAX_SPACES_PER_KIND = 100;

    /** A loaded space. */
    record SpaceSummary(String name, int players) {}

    static MapBootstrap of(World world, Role role, int wsPort, boolean tls) {
        var content = world.content();
        var named = content.spaces().keySet().stream().map(world.spaces()::find).filter(Objects::nonNull);
        var instances = world.spaces().loaded().stream().filter(space -> space.instanceRecord() != null);
        var spaces = Stream.concat(named.limit(MAX_SPACES_PER_KIND), instances.limit(MAX_SPACES_PER_KIND))
                .map(MapBootstrap::summaryOf)
                .toList();
        var start = content.world().start();
        String first = spaces.isEmpty() ? "" : spaces.get(0).name();
        return new MapBootstrap(
                content.world().name(),
                role.label(),
                wsPort,
                tls,
                world.universe() != null,
                start == null ? first : start.space(),
                spaces);
    }

    private static SpaceSummary summaryOf(Space space) {
        return new SpaceSummary(space.name(), space.view().players().size());
    }
}
