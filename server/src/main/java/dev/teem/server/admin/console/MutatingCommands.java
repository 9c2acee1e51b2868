package dev.teem.server.admin.console;

import dev.teem.content.Content;
import dev.teem.content.NameSuggester;
import dev.teem.server.admin.metrics.EnumLabels;
import dev.teem.server.auth.UserText;
import dev.teem.server.core.World;
import dev.teem.server.core.command.console.ConsoleCommands;
import dev.teem.server.core.command.host.SetStateCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.player.OnlinePlayer;
import dev.teem.server.core.player.Player;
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
final class MutatingCommands {
    private static final List<String> VERBS = Arrays.stream(ConsoleCommands.ControlSpawner.Operation.values())
            .map(EnumLabels::of)
            .toList();

    private final ConsoleWorldClient worldClient;

    MutatingCommands(ConsoleWorldClient worldClient) {
        this.worldClient = worldClient;
    }

    CompletableFuture<ConsoleReport> spawner(ConsoleArguments line) {
        String key = line.nextWord("KEY");
        var operation = ConsoleCommands.ControlSpawner.Operation.valueOf(
                line.oneOf("action", VERBS).toUpperCase(Locale.ROOT));
        line.requireEnd();
        String done = switch (operation) {
            case ENABLE -> "is enabled";
            case DISABLE -> "is disabled";
            case FILL -> "has no delays left, and fills as far as sight and caps allow while it is active";
            case CLEAR -> "has had its creatures removed";
            case DELETE -> "is deleted; its creatures live on";
        };
        return worldClient
                .execute(new ConsoleCommands.ControlSpawner(key, operation))
                .thenApply(result -> ConsoleReport.ofMessage("The spawner " + key + " " + done + ".")
                        .put("key", key));
    }

    CompletableFuture<ConsoleReport> setSwitch(ConsoleArguments line) {
        String name = line.oneOf("switch", List.of("ambient_spawning"));
        String state = line.oneOf("state", List.of("on", "off"));
        line.requireEnd();
        return worldClient
                .execute(new ConsoleCommands.SwitchAmbientSpawning(state.equals("on")))
                .thenApply(result ->
                        ConsoleReport.ofMessage(name + " is " + state + ".").put(name, state.equals("on")));
    }

    CompletableFuture<ConsoleReport> spawn(ConsoleArguments line) {
        String archetype = line.nextWord("ARCHETYPE");
        String givenSpace = line.wordsLeft() > 3 ? line.nextWord("SPACE") : "";
        var at = line.position();
        line.requireEnd();
        return worldClient.query(World::content).thenCompose(content -> {
            if (!content.archetypes().containsKey(archetype)) {
                throw line.usageError(NameSuggester.unknownSentence(
                        "archetype", archetype, content.archetypes().keySet()));
            }
            String space = givenSpace.isEmpty() ? defaultSpace(content, line) : givenSpace;
            return worldClient
                    .execute(SpawnCommand.creature(space, archetype, at))
                    .thenApply(result -> ConsoleReport.ofMessage("Spawned " + archetype + " " + result.id() + " at "
                                    + at.cell() + " in " + space + ".")
                            .put("id", result.id())
                            .put("space", space)
                            .put("at", at));
        });
    }

    /** Returns the space where players start, or else the content's only named space. */
    private static String defaultSpace(Content content, ConsoleArguments line) {
        var start = content.world().start();
        if (start != null) {
            return start.space();
        }
        var spaces = content.spaces().values().stream()
                .filter(space -> !space.template())
                .toList();
        if (spaces.size() != 1) {
            throw line.usageError("This world has no start, so SPACE is needed.");
        }
        return spaces.get(0).name();
    }

    CompletableFuture<ConsoleReport> kill(ConsoleArguments line) {
        long id = line.lastId();
        return worldClient
                .execute(new SetStateCommand(id, 0, null, null, null, null, null, Map.of()))
                .thenApply(
                        result -> ConsoleReport.ofMessage("Killed " + id + ".").put("id", id));
    }

    CompletableFuture<ConsoleReport> kick(ConsoleArguments line) {
        String idOrName = line.rest();
        if (idOrName.isEmpty()) {
            throw line.usageError("The player is missing.");
        }
        return worldClient
                .query(world -> findPlayerId(world, idOrName))
                .thenCompose(id -> worldClient
                        .execute(new ConsoleCommands.Kick(id))
                        .thenApply(result -> ConsoleReport.ofMessage("Kicked the player " + id + ".")
                                .put("id", id)));
    }

    /**
     * Finds an online player by id or name. Ids are tried first, so that nobody can shield another player by taking
     * that player's id as a name.
     */
    private static long findPlayerId(World world, String idOrName) {
        var playerCache = world.players().playerCache();
        if (playerCache.findOnline(ConsoleArguments.parseId(idOrName)) != null) {
            return ConsoleArguments.parseId(idOrName);
        }
        var ids = playerCache.online().stream()
                .map(OnlinePlayer::player)
                .filter(player -> player.account().subject().equals(idOrName))
                .map(Player::id)
                .toList();
        if (ids.isEmpty()) {
            throw ConsoleWorldClient.badRequest(
                    "No player with the id or name " + UserText.quoted(idOrName) + " is online.");
        } else if (ids.size() > 1) {
            throw ConsoleWorldClient.badRequest(
                    "A guest and a token's holder share that name. Kick one of the ids " + ids + ".");
        }
        return ids.get(0);
    }

    CompletableFuture<ConsoleReport> reload(ConsoleArguments line) {
        line.requireEnd();
        return worldClient.worldHandle().reload().thenApply(reloaded -> {
            var report = reloaded.faults().isEmpty()
                    ? ConsoleReport.ofMessage("Reloaded.")
                    : ConsoleReport.failure("Not reloaded; the running world is as it was.");
            return report.lines("faults", reloaded.faults());
        });
    }

    CompletableFuture<ConsoleReport> save(ConsoleArguments line) {
        line.requireEnd();
        return worldClient.execute(new ConsoleCommands.Save()).thenApply(result -> ConsoleReport.ofMessage("Saved."));
    }

    CompletableFuture<ConsoleReport> backup(ConsoleArguments line) {
        Path dir;
        try {
            dir = line.rest().isEmpty() ? null : Path.of(line.rest());
        } catch (InvalidPathException e) {
            throw line.usageError("DIR is not a path: " + e.getReason() + ".");
        }
        return worldClient
                .worldHandle()
                .backup(dir)
                .thenApply(
                        file -> ConsoleReport.ofMessage("Backed up to " + file).put("path", file.toString()));
    }
}
