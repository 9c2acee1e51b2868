package dev.teem.server.admin;

import dev.teem.content.Spelling;
import dev.teem.server.core.World;
import dev.teem.server.core.building.Building;
import dev.teem.server.core.population.Breeder;
import dev.teem.server.core.population.Spawner;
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
final class Inquiries {
    private static final List<String> KINDS = List.of("spawner", "building", "director");

    private final Clerk clerk;

    Inquiries(Clerk clerk) {
        this.clerk = clerk;
    }

    CompletableFuture<Report> why(Line line) {
        var kinds = kindsIn(line);
        String key = line.last("KEY");
        return look(
                kinds,
                key,
                found -> Report.saying(key + ": " + found.why()).put("key", key).put("kind", found.kind()));
    }

    CompletableFuture<Report> trace(Line line) {
        var kinds = kindsIn(line);
        String key = line.last("KEY");
        return look(kinds, key, found -> {
            var report = new Report().put("key", key).put("kind", found.kind()).put("why", found.why());
            found.addDetails(report);
            var rows = found.decisions().stream()
                    .map(entry -> new Report()
                            .put("tick", entry.tick())
                            .put("decision", entry.decision().describe()));
            return report.table("trace", rows.toList());
        });
    }

    /**
     * Parses the optional kind before the key, and returns the kinds to search. A kind may be needed because names are
     * unique only within one section of the content.
     */
    private static List<String> kindsIn(Line line) {
        return line.wordsLeft() > 1 ? List.of(line.oneOf("kind", KINDS)) : KINDS;
    }

    private CompletableFuture<Report> look(List<String> kinds, String key, Function<Case, Report> question) {
        return clerk.askIn(Spaces.spaceOfKey(key), world -> question.apply(find(world, kinds, key)));
    }

    private static Case find(World world, List<String> kinds, String key) {
        var spaces = world.spaces().withKey(key);
        for (String kind : kinds) {
            for (var space : spaces) {
                var found = caseOf(world, space, kind, Spaces.nameOfKey(key));
                if (found != null) {
                    return found;
                }
            }
        }
        if (Line.idIn(key) != 0 && kinds.equals(KINDS)) {
            return new EntityCase(world, Line.idIn(key));
        }
        var known = spaces.stream().flatMap(space -> keysOf(space).stream()).filter(other -> !other.equals(key));
        throw Clerk.wrong(Spelling.unknownSentence(kinds.equals(KINDS) ? "key" : kinds.get(0), key, known.toList()));
    }

    private static @Nullable Case caseOf(World world, Space space, String kind, String name) {
        if (kind.equals("building")) {
            var building = space.parts().buildings().find(name);
            return building == null
                    ? null
                    : new BuildingCase(space, building, world.commons().clock());
        }
        var population = space.parts().population();
        Breeder breeder = kind.equals("spawner")
                ? population.spawners().find(name)
                : population.directors().get(name);
        return breeder == null ? null : new BreederCase(space, breeder);
    }

    private static List<String> keysOf(Space space) {
        var population = space.parts().population();
        return Stream.of(
                        population.spawners().all().stream().map(Spawner::name),
                        population.directors().keySet().stream(),
                        space.parts().buildings().all().stream().map(Building::name))
                .flatMap(names -> names.map(space::keyOf))
                .toList();
    }
}
