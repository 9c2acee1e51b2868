package dev.teem.server.admin;

import dev.teem.content.Content;
import dev.teem.content.Spelling;
import dev.teem.server.auth.Names;
import dev.teem.server.core.World;
import dev.teem.server.core.command.Orders;
import dev.teem.server.core.command.SetState;
import dev.teem.server.core.command.Spawn;
import dev.teem.server.core.player.Player;
import dev.teem.server.core.player.Visit;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * The console commands that change the world or write to disk, such as {@code spawn}, {@code kick}, {@code reload} and
 * {@code backup}. They require the admin role.
 */
final class Interventions {
    private static final List<String> VERBS =
            Arrays.stream(Orders.Tend.Verb.values()).map(Words::of).toList();

    private final Clerk clerk;

    Interventions(Clerk clerk) {
        this.clerk = clerk;
    }

    CompletableFuture<Report> spawner(Line line) {
        String key = line.word("KEY");
        var verb = Orders.Tend.Verb.valueOf(line.oneOf("action", VERBS).toUpperCase(Locale.ROOT));
        line.end();
        String done = switch (verb) {
            case ENABLE -> "is enabled";
            case DISABLE -> "is disabled";
            case FILL -> "has no delays left, and fills as far as sight and caps allow while it is active";
            case CLEAR -> "has had its creatures removed";
            case DELETE -> "is deleted; its creatures live on";
        };
        return clerk.order(new Orders.Tend(key, verb))
                .thenApply(result ->
                        Report.saying("The spawner " + key + " " + done + ".").put("key", key));
    }

    CompletableFuture<Report> flip(Line line) {
        String name = line.oneOf("switch", List.of("ambient_spawning"));
        String state = line.oneOf("state", List.of("on", "off"));
        line.end();
        return clerk.order(new Orders.SwitchAmbientSpawning(state.equals("on")))
                .thenApply(result -> Report.saying(name + " is " + state + ".").put(name, state.equals("on")));
    }

    CompletableFuture<Report> spawn(Line line) {
        String archetype = line.word("ARCHETYPE");
        String named = line.wordsLeft() > 3 ? line.word("SPACE") : "";
        var at = line.position();
        line.end();
        return clerk.ask(World::content).thenCompose(content -> {
            if (!content.archetypes().containsKey(archetype)) {
                throw line.wrong(Spelling.unknownSentence(
                        "archetype", archetype, content.archetypes().keySet()));
            }
            String space = named.isEmpty() ? usualSpace(content, line) : named;
            return clerk.order(Spawn.creature(space, archetype, at))
                    .thenApply(made -> Report.saying("Spawned " + archetype + " " + made.id() + " at " + at.cell()
                                    + " in " + space + ".")
                            .put("id", made.id())
                            .put("space", space)
                            .put("at", at));
        });
    }

    /** Returns the space where players start, or else the content's only named space. */
    private static String usualSpace(Content content, Line line) {
        var start = content.world().start();
        if (start != null) {
            return start.space();
        }
        var spaces = content.spaces().values().stream()
                .filter(space -> !space.template())
                .toList();
        if (spaces.size() != 1) {
            throw line.wrong("This world has no start, so SPACE is needed.");
        }
        return spaces.get(0).name();
    }

    CompletableFuture<Report> kill(Line line) {
        long id = line.lastId();
        return clerk.order(new SetState(id, 0, null, null, null, null, null, Map.of()))
                .thenApply(result -> Report.saying("Killed " + id + ".").put("id", id));
    }

    CompletableFuture<Report> kick(Line line) {
        String who = line.rest();
        if (who.isEmpty()) {
            throw line.wrong("The player is missing.");
        }
        return clerk.ask(world -> playerOf(world, who))
                .thenCompose(id -> clerk.order(new Orders.Kick(id))
                        .thenApply(result ->
                                Report.saying("Kicked the player " + id + ".").put("id", id)));
    }

    /**
     * Finds an online player by id or name. Ids are tried first, so that nobody can shield another player by taking
     * that player's id as a name.
     */
    private static long playerOf(World world, String who) {
        var roster = world.players().roster();
        if (roster.visitOf(Line.idIn(who)) != null) {
            return Line.idIn(who);
        }
        var ids = roster.online().stream()
                .map(Visit::player)
                .filter(player -> player.account().subject().equals(who))
                .map(Player::id)
                .toList();
        if (ids.isEmpty()) {
            throw Clerk.wrong("No player with the id or name " + Names.quoted(who) + " is online.");
        } else if (ids.size() > 1) {
            throw Clerk.wrong("A guest and a token's holder share that name. Kick one of the ids " + ids + ".");
        }
        return ids.get(0);
    }

    CompletableFuture<Report> reload(Line line) {
        line.end();
        return clerk.desk().reload().thenApply(reloaded -> {
            var report = reloaded.faults().isEmpty()
                    ? Report.saying("Reloaded.")
                    : Report.failure("Not reloaded; the running world is as it was.");
            return report.lines("faults", reloaded.faults());
        });
    }

    CompletableFuture<Report> save(Line line) {
        line.end();
        return clerk.order(new Orders.Save()).thenApply(result -> Report.saying("Saved."));
    }

    CompletableFuture<Report> backup(Line line) {
        Path dir;
        try {
            dir = line.rest().isEmpty() ? null : Path.of(line.rest());
        } catch (InvalidPathException e) {
            throw line.wrong("DIR is not a path: " + e.getReason() + ".");
        }
        return clerk.desk()
                .backup(dir)
                .thenApply(file -> Report.saying("Backed up to " + file).put("path", file.toString()));
    }
}
