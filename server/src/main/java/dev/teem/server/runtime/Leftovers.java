package dev.teem.server.runtime;

import dev.teem.content.Plural;
import dev.teem.server.core.World;
import dev.teem.server.core.space.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Saved state that a reload has left without a definition. What is read from the disk, the vault reports. */
final class Leftovers {
    /** The tick's thread formats and logs the lines, so a reload that removes a great deal must not list it all. */
    private static final int MAX_LINES = 100;

    private final List<String> lines = new ArrayList<>();
    private int unlisted;

    private Leftovers() {}

    /** One line for each, over the loaded spaces, up to a limit; then one line that counts the rest. */
    static List<String> of(World world) {
        var leftovers = new Leftovers();
        world.spaces().loaded().forEach(leftovers::describe);
        if (leftovers.unlisted > 0) {
            leftovers.lines.add("Left out of this list: " + Plural.count(leftovers.unlisted, "more definition"));
        }
        return leftovers.lines;
    }

    private void add(Supplier<String> line) {
        if (lines.size() < MAX_LINES) {
            lines.add(line.get());
        } else {
            unlisted++;
        }
    }

    private void describe(Space space) {
        for (var spawner : space.parts().population().spawners().all()) {
            if (spawner.placement() == null && !spawner.isDeleted()) {
                add(() -> "The spawner %s is dormant, since its placement is gone; `spawner %<s delete` deletes it"
                        .formatted(space.keyOf(spawner.name())));
            }
        }
        space.archive()
                .unknownArchetypes()
                .forEach((archetype, count) ->
                        add(() -> "The archetype %s is gone; what is saved of it in %s (%s) is kept until it returns"
                                .formatted(archetype, space.name(), Plural.count(count, "creature"))));
        for (String building : space.parts().buildings().absent()) {
            add(() -> "The building %s is gone; its record is kept until it returns".formatted(space.keyOf(building)));
        }
    }
}
