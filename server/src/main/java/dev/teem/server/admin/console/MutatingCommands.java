package dev.teem.server.admin.console;

import dev.teem.content.Content;
import dev.teem.content.NameSuggester;
import dev.teem.content.Placement;
import dev.teem.server.admin.metrics.EnumLabels;
import dev.teem.server.admin.world.NodeService;
import dev.teem.server.admin.world.RequestTarget;
import dev.teem.server.admin.world.WorldHandle;
import dev.teem.server.core.World;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.console.ConsoleCommands;
import dev.teem.server.core.command.host.SetSpawnerCommand;
import dev.teem.server.core.command.host.SetStateCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.population.spawner.SpawnerTuning;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The console commands that change the world or write to disk, such as {@code spawn}, {@code kick}, {@code reload} and
 * {@code backup}. They require the admin role.
 */
final class MutatingCommands {
    private static final String RESET = "reset";
    private static final List<String> VERBS = Stream.concat(
                    Arrays.stream(ConsoleCommands.ControlSpawner.Operation.values())
                            .map(EnumLabels::of),
                    Stream.of(RESET))
            .toList();

    /** How long to wait for another node's commit. */
    private static final Duration SAVE_TIMEOUT = Duration.ofSeconds(20);

    private final ConsoleWorldClient worldClient;
    private final OnlinePlayerFinder onlinePlayers;
    private final NodeService<String, Boolean> saveNode;

    MutatingCommands(ConsoleWorldClient worldClient) {
        this.worldClient = worldClient;
        onlinePlayers = new OnlinePlayerFinder(worldClient);
        saveNode = worldClient
                .cluster()
                .register(
                        "save",
                        String.class,
                        Boolean.class,
                        unused ->
                                worldClient.execute(new ConsoleCommands.Save()).thenApply(result -> true));
    }

    CompletableFuture<ConsoleReport> spawner(ConsoleArguments line) {
        String key = line.nextWord("KEY");
        String verb = line.oneOf("action", VERBS);
        line.requireEnd();
        if (verb.equals(RESET)) {
            return changeSpawner(
                    key, new SetSpawnerCommand(key, null, SpawnerTuning.NONE, true), "follows the content again");
        }
        var operation = ConsoleCommands.ControlSpawner.Operation.valueOf(verb.toUpperCase(Locale.ROOT));
        String done = switch (operation) {
            case ENABLE -> "is enabled";
            case DISABLE -> "is disabled";
            case FILL -> "has no delays left, and fills as far as sight and caps allow while it is active";
            case CLEAR -> "has had its creatures removed";
            case DELETE -> "is deleted; its creatures live on";
        };
        return changeSpawner(key, new ConsoleCommands.ControlSpawner(key, operation), done);
    }

    private CompletableFuture<ConsoleReport> changeSpawner(String key, Command command, String done) {
        return worldClient
                .whereKeyIs(
                        key,
                        content -> Optional.ofNullable(content.placements().get(key))
                                .map(Placement::space),
                        RequestTarget.spawner(key),
                        () -> worldClient.execute(command))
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
        var spaces = content.namedSpaces();
        if (spaces.size() != 1) {
            throw line.usageError("This world has no start, so SPACE is needed.");
        }
        return spaces.get(0);
    }

    CompletableFuture<ConsoleReport> kill(ConsoleArguments line) {
        long id = line.lastId();
        var kill = new SetStateCommand(id, 0, null, null, null, null, null, Map.of());
        return worldClient
                .whereItIs(RequestTarget.entity(id), () -> worldClient.execute(kill))
                .thenApply(
                        result -> ConsoleReport.ofMessage("Killed " + id + ".").put("id", id));
    }

    CompletableFuture<ConsoleReport> kick(ConsoleArguments line) {
        String idOrName = line.rest();
        if (idOrName.isEmpty()) {
            throw line.usageError("The player is missing.");
        }
        return onlinePlayers
                .find(idOrName)
                .thenCompose(id -> worldClient
                        .whereItIs(RequestTarget.entity(id), () -> worldClient.execute(new ConsoleCommands.Kick(id)))
                        .thenApply(result -> ConsoleReport.ofMessage("Kicked the player " + id + ".")
                                .put("id", id)));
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
        return saveNode.callAll("", SAVE_TIMEOUT).thenApply(answers -> {
            if (!answers.isComplete()) {
                throw new WorldHandle.DeclinedException(
                        Refusal.unavailable("Not every node has saved. " + answers.describeUnanswered()));
            }
            return ConsoleReport.ofMessage("Saved.");
        });
    }

    CompletableFuture<ConsoleReport> backup(ConsoleArguments line) {
        Path dir;
        try {
            dir = line.rest().isEmpty() ? null : Path.of(line.rest());
        } catch (InvalidPathException e) {
            throw line.usageError("DIR is not a path: " + e.getReason() + ".");
        }
        return backUpInto(dir);
    }

    /** The other nodes save first. The backup is taken even if one of them cannot, and then holds its last save. */
    private CompletableFuture<ConsoleReport> backUpInto(@Nullable Path dir) {
        var worldHandle = worldClient.worldHandle();
        var cluster = worldClient.cluster();
        String onNode = cluster.isShared() ? " on the node " + cluster.self().address() : "";
        return saveNode.callEach(cluster.runningPeers(), "", SAVE_TIMEOUT)
                .thenCompose(saves -> worldHandle
                        .backup(dir)
                        .thenApply(file -> ReportMerger.addUnanswered(
                                ConsoleReport.ofMessage("Backed up to " + file + onNode)
                                        .put("path", file.toString()),
                                saves)));
    }
}
