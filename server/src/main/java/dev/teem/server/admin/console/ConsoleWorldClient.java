package dev.teem.server.admin.console;

import dev.teem.content.Content;
import dev.teem.server.admin.world.Cluster;
import dev.teem.server.admin.world.ElsewhereException;
import dev.teem.server.admin.world.RequestTarget;
import dev.teem.server.admin.world.RequestTargetLocator;
import dev.teem.server.admin.world.WorldHandle;
import dev.teem.server.core.World;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.command.console.ConsoleCommands;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.Spaces;
import dev.teem.server.save.PlayerRecords;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Helpers through which console commands query and change the world, by way of a {@link WorldHandle}. Every call is declined
 * while the world is still being restored from disk.
 */
final class ConsoleWorldClient {

    private final WorldHandle worldHandle;
    private final Cluster cluster;
    private final RequestTargetLocator locator;

    ConsoleWorldClient(WorldHandle worldHandle) {
        this.worldHandle = worldHandle;
        cluster = worldHandle.cluster();
        locator = new RequestTargetLocator(worldHandle);
    }

    Cluster cluster() {
        return cluster;
    }

    /** Runs a step, unless another node has the target. The whole command is then sent to that node. */
    <T> CompletableFuture<T> whereItIs(RequestTarget target, Supplier<CompletableFuture<T>> step) {
        return locator.whereItIs(target, step);
    }

    /**
     * Like {@link #whereItIs}, for the thing that a key names.
     *
     * @param spaceOfKey finds the space in which the content defines a key that has no space before it
     * @param otherwise what the key stands for if the content does not define it
     */
    <T> CompletableFuture<T> whereKeyIs(
            String key,
            Function<Content, Optional<String>> spaceOfKey,
            RequestTarget otherwise,
            Supplier<CompletableFuture<T>> step) {
        if (!cluster.isShared()) {
            return step.get();
        } else if (!Spaces.spaceOfKey(key).isEmpty()) {
            return whereItIs(RequestTarget.space(Spaces.spaceOfKey(key)), step);
        }
        return query(World::content)
                .thenCompose(content -> spaceOfKey
                        .apply(content)
                        .map(space -> content.isNamedSpace(space)
                                ? load(space).thenCompose(loaded -> step.get())
                                : step.get())
                        .orElseGet(() -> whereItIs(otherwise, step)));
    }

    private CompletableFuture<Result> load(String space) {
        return whereItIs(RequestTarget.space(space), () -> execute(new ConsoleCommands.LoadSpace(space)));
    }

    static WorldHandle.DeclinedException badRequest(String message) {
        return new WorldHandle.DeclinedException(Refusal.refused(message));
    }

    WorldHandle worldHandle() {
        if (worldHandle.healthStatus().restoring()) {
            throw new WorldHandle.DeclinedException(Refusal.unavailable("The world is still being restored."));
        }
        return worldHandle;
    }

    <T> CompletableFuture<T> query(Function<World, T> query) {
        return worldHandle().query(query);
    }

    /** Loads the named space and then runs the query. If the name is empty, runs the query without loading anything. */
    <T> CompletableFuture<T> loadAndQuery(String space, Function<World, T> query) {
        if (space.isEmpty()) {
            return query(query);
        }
        return load(space).thenCompose(loaded -> query(query));
    }

    /**
     * Runs a query on the named space. If the name is empty, runs it on all loaded spaces, with named spaces before
     * instances.
     */
    <T> CompletableFuture<T> querySpaces(String name, BiFunction<World, List<Space>, T> query) {
        return loadAndQuery(name, world -> {
            var spaces = new ArrayList<Space>();
            if (name.isEmpty()) {
                spaces.addAll(world.spaces().loaded());
                spaces.sort(Comparator.comparing(space -> space.instanceRecord() != null));
            } else {
                spaces.add(requireSpace(world, name));
            }
            return query.apply(world, spaces);
        });
    }

    static Space requireSpace(World world, String name) {
        var space = world.spaces().find(name);
        if (space == null) {
            throw new WorldHandle.DeclinedException(world.spaces().notFound(name));
        }
        return space;
    }

    <T> CompletableFuture<T> readPlayers(Function<PlayerRecords, T> read) {
        return worldHandle().readPlayers(read);
    }

    /** Runs one command. The future fails with {@link WorldHandle.DeclinedException} if the command is refused. */
    CompletableFuture<Result> execute(Command command) {
        return executeAll(List.of(command)).thenApply(results -> results.get(0));
    }

    /**
     * Runs commands as one batch. The future fails with the first refusal, if there is one, or with {@link
     * ElsewhereException} if the batch has to run on another node.
     */
    CompletableFuture<List<Result>> executeAll(List<Command> commands) {
        return worldHandle().submit(commands).thenApply(response -> {
            if (response.remainder() != null) {
                throw new ElsewhereException(response.remainder().node());
            }
            throwIfRefused(response.refusal());
            response.results().forEach(result -> throwIfRefused(result.refusal()));
            return response.results();
        });
    }

    private static void throwIfRefused(@Nullable Refusal refusal) {
        if (refusal != null) {
            throw new WorldHandle.DeclinedException(refusal);
        }
    }
}
