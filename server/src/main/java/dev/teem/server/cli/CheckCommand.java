package dev.teem.server.cli;

import dev.teem.content.Content;
import dev.teem.content.ContentException;
import dev.teem.content.ContentHints;
import dev.teem.content.Plural;
import dev.teem.content.TerrainDefinition.Mesh;
import dev.teem.content.mesh.Bounds;
import dev.teem.server.core.behavior.goal.GoalHints;
import dev.teem.server.runtime.ContentSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Reports every fault in a world's files, as file:line:column: message.",
        footer = "  teem check my-world")
public final class CheckCommand extends Subcommand {
    @Parameters(paramLabel = "DIR", description = "The world's files.")
    Path folder = Path.of("");

    @Override
    public int run(CliContext cli) throws ContentException {
        Content content = new ContentSource.Folder(folder).read();
        String counts = String.join(
                ", ",
                count(content.spaces(), "space"),
                count(content.archetypes(), "archetype"),
                count(content.spawners(), "spawner"),
                count(content.placements(), "placement"),
                count(content.directors(), "director"),
                count(content.buildings(), "building"));
        cli.out().println(folder + " is OK: " + counts + ".");
        content.spaces().values().stream()
                .map(space -> space.terrain().mesh())
                .filter(Objects::nonNull)
                .flatMap(level -> describe(level).stream())
                .distinct()
                .forEach(cli.out()::println);
        var goalHints = content.archetypes().values().stream().flatMap(archetype -> GoalHints.of(archetype).stream());
        Stream.concat(goalHints, ContentHints.of(content).stream())
                .forEach(hint -> cli.out().println("Hint: " + hint + "."));
        return 0;
    }

    /** Returns a line with a level's size, so that its author can compare it with the editor's, and its hints. */
    private static List<String> describe(Mesh level) {
        Bounds bounds = level.triangles().bounds();
        int degenerate = level.triangles().degenerateCount();
        var lines = new ArrayList<String>();
        lines.add(String.format(
                Locale.ROOT,
                "'%s' has %s%s, from (%.1f, %.1f, %.1f) to (%.1f, %.1f, %.1f).",
                level.file(),
                Plural.count(level.triangles().triangleCount() + degenerate, "triangle"),
                degenerate == 0 ? "" : " (" + degenerate + " without area)",
                bounds.minX(),
                bounds.minY(),
                bounds.minZ(),
                bounds.maxX(),
                bounds.maxY(),
                bounds.maxZ()));
        level.hints().forEach(hint -> lines.add("Hint: '" + level.file() + "' " + hint + "."));
        return lines;
    }

    private static String count(Map<String, ?> section, String noun) {
        return Plural.count(section.size(), noun);
    }
}
