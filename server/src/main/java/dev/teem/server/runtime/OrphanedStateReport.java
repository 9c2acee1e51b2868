package dev.teem.server.runtime;

import dev.teem.content.Plural;
import dev.teem.server.core.World;
import dev.teem.server.core.space.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Builds log warnings about saved spawners, creatures and buildings whose definitions a content reload has removed. It
 * covers the loaded spaces; {@code WorldPersistence} reports such state when it is read from disk.
 */
final class OrphanedStateReport {
    /** The tick thread formats and logs the lines, so a reload that removes many definitions must not list them all. */
    private static final int MAX_LINES = 100;

    private final List<String> lines = new ArrayList<>();
    private int unlisted;

    private OrphanedStateReport() {}

    /**
     * Returns one line for each missing definition in the loaded spaces, up to a limit, and then one line that counts
     * the rest.
     */
    static List<String> of(World world) {
        var report = new OrphanedStateReport();
        world.spaces().loaded().forEach(report::describe);
        if (report.unlisted > 0) {
            report.lines.add("Left out of this list: " + Plural.count(report.unlisted, "more definition"));
        }
        return report.lines;
    }

    private void add(Supplier<String> line) {
        if (lines.size() < MAX_LINES) {
            lines.add(line.get());
        } else {
            unlisted++;
        }
    }

    private void describe(Space space) {
        for (var spawner : space.view().spawners()) {
            if (spawner.placement() == null && !spawner.isDeleted()) {
                add(() -> "The spawner %s is dormant, since its placement is gone; `spawner %<s delete` deletes it"
                        .formatted(space.keyOf(spawner.name())));
            }
        }
        space.view()
                .undefinedArchetypes()
                .forEach((archetype, count) ->
                        add(() -> "The archetype %s is gone; what is saved of it in %s (%s) is kept until it returns"
                                .formatted(archetype, space.name(), Plural.count(count, "creature"))));
        for (String building : space.view().undefinedBuildings()) {
            add(() -> "The building %s is gone; its record is kept until it returns".formatted(space.keyOf(building)));
        }
    }
}
