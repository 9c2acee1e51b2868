package dev.teem.server.admin.console;

import dev.teem.content.BuildingDefinition;
import dev.teem.content.Content;
import dev.teem.content.DirectorDefinition;
import dev.teem.content.NameSuggester;
import dev.teem.content.Placement;
import dev.teem.content.Zone;
import dev.teem.server.admin.metrics.EnumLabels;
import dev.teem.server.admin.world.RequestTarget;
import dev.teem.server.core.World;
import dev.teem.server.core.building.Building;
import dev.teem.server.core.population.cap.SpawnSource;
import dev.teem.server.core.population.director.Director;
import dev.teem.server.core.population.spawner.Spawner;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.Spaces;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The console's {@code why} and {@code trace} commands, which explain what a spawner, director, building or entity is
 * doing, and the state of a flag or a zone.
 */
final class InspectCommands {
    /** The kinds of named things that can be inspected, in the order in which a key is looked up. */
    private enum Kind {
        SPAWNER,
        BUILDING,
        DIRECTOR,
        FLAG,
        ZONE;

        /** Returns an inspector for the thing of this kind that has the key, or null if there is none. */
        @Nullable
        Inspector find(World world, String key) {
            String name = Spaces.nameOfKey(key);
            return switch (this) {
                case SPAWNER ->
                    inSpaces(
                            world, key, space -> inspectorOf(space, space.view().findSpawner(name)));
                case DIRECTOR ->
                    inSpaces(
                            world, key, space -> inspectorOf(space, space.view().findDirector(name)));
                case BUILDING ->
                    inSpaces(world, key, space -> {
                        var building = space.view().findBuilding(name);
                        return building == null
                                ? null
                                : new BuildingInspector(
                                        space, building, world.services().clock());
                    });
                case FLAG -> FlagInspector.find(world, key);
                case ZONE -> ZoneInspector.find(world, key);
            };
        }

        /** Returns the space in which the content defines the thing of this kind with a name. A flag's is "". */
        Optional<String> spaceIn(Content content, String name) {
            return switch (this) {
                case SPAWNER ->
                    Optional.ofNullable(content.placements().get(name)).map(Placement::space);
                case BUILDING ->
                    Optional.ofNullable(content.buildings().get(name)).map(BuildingDefinition::space);
                case DIRECTOR ->
                    Optional.ofNullable(content.directors().get(name)).map(DirectorDefinition::space);
                case FLAG -> Optional.ofNullable(content.flags().get(name)).map(flag -> "");
                case ZONE -> Optional.ofNullable(content.zones().get(name)).map(Zone::space);
            };
        }

        private static @Nullable Inspector inSpaces(
                World world, String key, Function<Space, @Nullable Inspector> find) {
            return world.spaces().withKey(key).stream()
                    .map(find)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
        }

        private static @Nullable Inspector inspectorOf(Space space, @Nullable SpawnSource source) {
            return source == null ? null : new SpawnSourceInspector(space, source);
        }
    }

    private static final List<Kind> ALL_KINDS = List.of(Kind.values());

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
                found -> ConsoleReport.ofMessage(key + ": " + explain(found))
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
                    .put("why", explain(found));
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
    private static List<Kind> kindsIn(ConsoleArguments line) {
        if (line.wordsLeft() <= 1) {
            return ALL_KINDS;
        }
        var labels = ALL_KINDS.stream().map(EnumLabels::of).toList();
        return List.of(ALL_KINDS.get(labels.indexOf(line.oneOf("kind", labels))));
    }

    private CompletableFuture<ConsoleReport> inspect(
            List<Kind> kinds, String key, Function<Inspector, ConsoleReport> toReport) {
        long id = ConsoleArguments.parseId(key);
        return worldClient.whereKeyIs(
                key,
                content -> kinds.stream()
                        .flatMap(kind -> kind.spaceIn(content, key).stream())
                        .findFirst(),
                id == 0 ? RequestTarget.spawner(key) : RequestTarget.entity(id),
                () -> worldClient.loadAndQuery(
                        Spaces.spaceOfKey(key), world -> toReport.apply(find(world, kinds, key))));
    }

    private String explain(Inspector found) {
        var cluster = worldClient.cluster();
        return found.spansSpaces() && cluster.isShared()
                ? found.why() + "; this covers only the spaces of the node "
                        + cluster.self().address()
                : found.why();
    }

    private static Inspector find(World world, List<Kind> kinds, String key) {
        for (Kind kind : kinds) {
            var found = kind.find(world, key);
            if (found != null) {
                return found;
            }
        }
        if (ConsoleArguments.parseId(key) != 0 && kinds.equals(ALL_KINDS)) {
            return new EntityInspector(world, ConsoleArguments.parseId(key));
        }
        var known = Stream.of(
                        world.spaces().withKey(key).stream().flatMap(space -> keysOf(space).stream()),
                        keysOnOtherNodes(world),
                        world.content().flags().keySet().stream(),
                        world.content().zones().keySet().stream())
                .flatMap(Function.identity())
                .filter(other -> !other.equals(key));
        throw ConsoleWorldClient.badRequest(NameSuggester.unknownSentence(
                kinds.equals(ALL_KINDS) ? "key" : EnumLabels.of(kinds.get(0)), key, known.toList()));
    }

    /** Returns the keys that the content defines in the named spaces which this node does not have. */
    private static Stream<String> keysOnOtherNodes(World world) {
        var content = world.content();
        return Stream.of(content.placements(), content.buildings(), content.directors())
                .flatMap(section -> section.keySet().stream())
                .filter(key -> ALL_KINDS.stream()
                        .flatMap(kind -> kind.spaceIn(content, key).stream())
                        .anyMatch(space ->
                                content.isNamedSpace(space) && world.spaces().find(space) == null));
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
