package dev.teem.server.cli;

import dev.teem.content.Content;
import dev.teem.content.ContentException;
import dev.teem.content.Plural;
import dev.teem.server.runtime.ContentSource;
import java.nio.file.Path;
import java.util.Map;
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
        return 0;
    }

    private static String count(Map<String, ?> section, String noun) {
        return Plural.count(section.size(), noun);
    }
}
