package dev.teem.server.admin.console;

import dev.teem.content.NameSuggester;
import dev.teem.server.core.World;
import dev.teem.server.core.building.Building;
import dev.teem.server.core.population.cap.SpawnSource;
import dev.teem.server.core.population.director.Director;
import dev.teem.server.core.population.spawner.Spawner;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.Spaces;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The console's {@code why} and {@code trace} commands, which explain what a spawner, director, building or entity is
 * doing.
 */
final class InspectCommands {
    private static final List<String> KINDS = List.of("spawner", "building", "director");

    private final ConsoleWorldClient worldClient;

    InspectCommands(ConsoleWorldClient worldClient) {
        this.worldClient = worldClient;
    }

    CompletableFuture<ConsoleReport> why(ConsoleArguments line) {
        var kinds = kindsIn(line);
        String key = line.lastWord("KEY");
        return inspect(
                kinds,
                key,
                found -> ConsoleReport.ofMessage(key + ": " + found.why())
                        .put("key", key)
                        .put("kind", found.kind()));
    }

    CompletableFuture<ConsoleReport> trace(ConsoleArguments line) {
        var kinds = kindsIn(line);
        String key = line.lastWord("KEY");
        return inspect(kinds, key, found -> {
            var report = new ConsoleReport()
                    .put("key", key)
                    .put("kind", found.kind())
                    .put("why", found.why());
            found.addDetails(report);
            var rows = found.decisions().stream()
                    .map(entry -> new ConsoleReport()
                            .put("tick", entry.tick())
                            .put("decision", entry.decision().describe()));
            return report.table("trace", rows.toList());
        });
    }

    /**
     * Parses the optional kind before the key, and returns the kinds to search. A kind may be needed because names are
     * unique only within one section of the content.
     */
    private static List<String> kindsIn(ConsoleArguments line) {
        return line.wordsLeft() > 1 ? List.of(line.oneOf("kind", KINDS)) : KINDS;
    }

    private CompletableFuture<ConsoleReport> inspect(
            List<String> kinds, String key, Function<Inspector, ConsoleReport> question) {
        return worldClient.loadAndQuery(Spaces.spaceOfKey(key), world -> question.apply(find(world, kinds, key)));
    }

    private static Inspector find(World world, List<String> kinds, String key) {
        var spaces = world.spaces().withKey(key);
        for (String kind : kinds) {
            for (var space : spaces) {
                var found = inspectorFor(world, space, kind, Spaces.nameOfKey(key));
                if (found != null) {
                    return found;
                }
            }
        }
        if (ConsoleArguments.parseId(key) != 0 && kinds.equals(KINDS)) {
            return new EntityInspector(world, ConsoleArguments.parseId(key));
        }
        var known = spaces.stream().flatMap(space -> keysOf(space).stream()).filter(other -> !other.equals(key));
        throw ConsoleWorldClient.badRequest(
                NameSuggester.unknownSentence(kinds.equals(KINDS) ? "key" : kinds.get(0), key, known.toList()));
    }

    private static @Nullable Inspector inspectorFor(World world, Space space, String kind, String name) {
        if (kind.equals("building")) {
            var building = space.view().findBuilding(name);
            return building == null
                    ? null
                    : new BuildingInspector(space, building, world.services().clock());
        }
        var view = space.view();
        SpawnSource source = kind.equals("spawner") ? view.findSpawner(name) : view.findDirector(name);
        return source == null ? null : new SpawnSourceInspector(space, source);
    }

    private static List<String> keysOf(Space space) {
        var view = space.view();
        return Stream.of(
                        view.spawners().stream().map(Spawner::name),
                        view.directors().stream().map(Director::name),
                        space.view().buildings().stream().map(Building::name))
                .flatMap(names -> names.map(space::keyOf))
                .toList();
    }
}
