package dev.teem.server.admin;

import dev.teem.server.core.building.Building;
import dev.teem.server.core.player.Visit;
import dev.teem.server.core.population.Cycle;
import dev.teem.server.core.population.Director;
import dev.teem.server.core.population.Spawner;
import dev.teem.server.core.reservation.Claim;
import dev.teem.server.core.space.Space;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The console commands that list players, spawners, directors, buildings and reservations as tables. */
final class Listings {
    private final Clerk clerk;

    Listings(Clerk clerk) {
        this.clerk = clerk;
    }

    CompletableFuture<Report> players(Line line) {
        line.end();
        return clerk.ask(world -> {
            var online = world.players().roster().online();
            return new Report().table("players", online.stream().map(Listings::playerRow), online.size());
        });
    }

    private static Report playerRow(Visit visit) {
        var player = visit.player();
        return new Report()
                .put("id", player.id())
                .put("name", player.account().subject())
                .put("guest", player.account().guest())
                .put("space", visit.space().name())
                .put("at", visit.feet())
                .put("health", visit.body().health());
    }

    CompletableFuture<Report> spawners(Line line) {
        return clerk.askOfSpaces(
                line.optionalLast("SPACE"),
                (world, spaces) -> list(
                        "spawners",
                        spaces,
                        space -> space.parts().population().spawners().all(),
                        (space, spawner) -> spawnerRow(space, spawner, world.tick())));
    }

    private static Report spawnerRow(Space space, Spawner spawner, long now) {
        var placement = spawner.placement();
        return new Report()
                .put("key", space.keyOf(spawner.name()))
                .put("space", space.name())
                .put("state", stateOf(spawner))
                .put(
                        "policy",
                        placement == null ? null : Words.of(placement.spawner().policy()))
                .put("shape", placement == null ? null : shapeOf(spawner))
                .put("alive", spawner.alive())
                .put("queued", spawner.queued())
                .put("delayed", spawner.respawnsAfter(now).size())
                .limit("max_alive", spawner.maxAlive());
    }

    private static String stateOf(Spawner spawner) {
        if (spawner.placement() == null) {
            return "dormant";
        } else if (spawner.isDeleted()) {
            return "deleted";
        } else if (!spawner.isEnabled()) {
            return "disabled";
        }
        return spawner.isActive() ? "active" : "asleep";
    }

    private static String shapeOf(Spawner spawner) {
        if (spawner.isAroundPlayers()) {
            return "around_players";
        }
        return spawner.points().isEmpty() ? "region" : "points";
    }

    CompletableFuture<Report> directors(Line line) {
        return clerk.askOfSpaces(line.optionalLast("SPACE"), (world, spaces) -> {
            Function<Space, Collection<Director>> directors =
                    space -> space.parts().population().directors().values();
            var cycles = spaces.stream()
                    .flatMap(space -> directors.apply(space).stream()
                            .flatMap(director ->
                                    director.cycles().stream().map(cycle -> cycleRow(space, director, cycle))));
            long total = spaces.stream()
                    .flatMap(space -> directors.apply(space).stream())
                    .mapToLong(director -> director.cycles().size())
                    .sum();
            return list("directors", spaces, directors, Listings::directorRow).table("cycles", cycles, total);
        });
    }

    private static Report directorRow(Space space, Director director) {
        return new Report()
                .put("key", space.keyOf(director.name()))
                .put("space", space.name())
                .put("cycles", director.cycles().size())
                .put("alive", director.alive())
                .put("queued", director.queued())
                .limit("max_alive", director.maxAlive());
    }

    private static Report cycleRow(Space space, Director director, Cycle cycle) {
        return new Report()
                .put("director", space.keyOf(director.name()))
                .put("phase", Words.of(cycle.phase()))
                .put("intensity", Report.rounded(cycle.intensity()))
                .put("creatures", director.countOf(cycle))
                .put("players", List.copyOf(cycle.players()));
    }

    CompletableFuture<Report> buildings(Line line) {
        return clerk.askOfSpaces(
                line.optionalLast("SPACE"),
                (world, spaces) -> list(
                        "buildings", spaces, space -> space.parts().buildings().all(), Listings::buildingRow));
    }

    private static Report buildingRow(Space space, Building building) {
        return new Report()
                .put("key", space.keyOf(building.name()))
                .put("space", space.name())
                .put("door", building.definition().door())
                .put("occupants", building.occupantCount())
                .put("patients", building.patientCount())
                .put("beds", building.definition().beds())
                .put("due", building.waiting());
    }

    CompletableFuture<Report> reservations(Line line) {
        if (line.wordsLeft() == 0) {
            return clerk.askOfSpaces("", (world, spaces) -> {
                var rows = spaces.stream()
                        .filter(space -> space.parts().reservations().size() > 0)
                        .flatMap(space ->
                                space.parts().reservations().all().stream().map(claim -> claimRow(space, claim)));
                long total = spaces.stream()
                        .mapToLong(space -> space.parts().reservations().size())
                        .sum();
                return new Report().table("reservations", rows, total);
            });
        }
        long id = line.lastId();
        return clerk.ask(world -> {
            var space = Clerk.spaceOf(world, EntityCase.entityOf(world, id).space());
            var held = space.parts().reservations().heldBy(id);
            return new Report().table("reservations", held.stream().map(claim -> claimRow(space, claim)), held.size());
        });
    }

    private static Report claimRow(Space space, Claim claim) {
        return new Report()
                .put("holder", claim.holder())
                .put("space", space.name())
                .put("key", claim.key().toString())
                .put("expires_tick", claim.expiresTick() == Claim.NEVER ? null : Long.valueOf(claim.expiresTick()));
    }

    private static <T> Report list(
            String name, List<Space> spaces, Function<Space, Collection<T>> things, BiFunction<Space, T, Report> row) {
        var rows = spaces.stream().flatMap(space -> things.apply(space).stream().map(thing -> row.apply(space, thing)));
        long total =
                spaces.stream().mapToLong(space -> things.apply(space).size()).sum();
        return new Report().table(name, rows, total);
    }
}
