package dev.teem.server.runtime;

import dev.teem.server.core.World;
import dev.teem.server.core.space.Space;
import java.util.ArrayList;
import java.util.List;

/** Saved state that a reload has left without a definition. What is read from the disk, the vault reports. */
final class Leftovers {
    private Leftovers() {}

    /** One line for each, over the loaded spaces. */
    static List<String> of(World world) {
        var lines = new ArrayList<String>();
        world.spaces().loaded().forEach(space -> describe(space, lines));
        return lines;
    }

    private static void describe(Space space, List<String> lines) {
        for (var spawner : space.parts().population().spawners().all()) {
            if (spawner.placement() == null && !spawner.isDeleted()) {
                lines.add("The spawner %s is dormant, since its placement is gone; `spawner %<s delete` deletes it"
                        .formatted(space.keyOf(spawner.name())));
            }
        }
        space.archive()
                .unknownArchetypes()
                .forEach((archetype, count) ->
                        lines.add("The archetype %s is gone; its %d saved in %s are kept until it returns"
                                .formatted(archetype, count, space.name())));
        for (String building : space.parts().buildings().absent()) {
            lines.add("The building %s is gone; its record is kept until it returns".formatted(space.keyOf(building)));
        }
    }
}
