package dev.teem.server.admin;

import dev.teem.server.core.World;
import dev.teem.server.core.building.Building;
import dev.teem.server.core.population.Spawner;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.Spaces;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;

/** The console's {@code why} and {@code trace}. */
final class Inquiries {
    private final Clerk clerk;

    Inquiries(Clerk clerk) {
        this.clerk = clerk;
    }

    CompletableFuture<Report> why(Line line) {
        String key = line.last("KEY");
        return look(
                key,
                found -> Report.saying(key + ": " + found.why()).put("key", key).put("kind", found.kind()));
    }

    CompletableFuture<Report> trace(Line line) {
        String key = line.last("KEY");
        return look(key, found -> {
            var report = new Report().put("key", key).put("kind", found.kind()).put("why", found.why());
            found.addDetails(report);
            var rows = found.decisions().stream()
                    .map(entry -> new Report()
                            .put("tick", entry.tick())
                            .put("decision", entry.decision().describe()));
            return report.table("trace", rows.toList());
        });
    }

    private CompletableFuture<Report> look(String key, Function<Case, Report> question) {
        String madeSpace = key.substring(0, Math.max(0, key.indexOf('/')));
        return clerk.askIn(madeSpace, world -> question.apply(find(world, key)));
    }

    private static Case find(World world, String key) {
        var space = world.spaces().find(world.spaces().spaceOfKey(key));
        String name = Spaces.nameOfKey(key);
        if (space != null && space.keyOf(name).equals(key)) {
            var spawner = space.parts().population().spawners().find(name);
            var building = space.parts().buildings().find(name);
            var director = space.parts().population().directors().get(name);
            if (spawner != null) {
                return new BreederCase(space, spawner);
            } else if (building != null) {
                return new BuildingCase(space, building, world.commons().clock());
            } else if (director != null) {
                return new BreederCase(space, director);
            }
        }
        if (Line.idIn(key) != 0) {
            return new EntityCase(world, Line.idIn(key));
        }
        throw Clerk.wrong(Words.unknown("key", key, space == null ? keysOfContent(world) : keysOf(space)));
    }

    private static List<String> keysOfContent(World world) {
        return world.spaces().loaded().stream()
                .filter(space -> space.made() == null)
                .flatMap(space -> keysOf(space).stream())
                .toList();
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
