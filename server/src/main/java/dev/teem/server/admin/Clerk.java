package dev.teem.server.admin;

import dev.teem.server.core.World;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.Orders;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.space.Space;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Helpers through which console commands query and change the world, by way of a {@link Desk}. Every call is declined
 * while the world is still being restored from disk.
 */
final class Clerk {

    private final Desk desk;

    Clerk(Desk desk) {
        this.desk = desk;
    }

    static Desk.Declined wrong(String message) {
        return new Desk.Declined(Refusal.refused(message));
    }

    Desk desk() {
        if (desk.vitality().restoring()) {
            throw new Desk.Declined(Refusal.unavailable("The world is still being restored."));
        }
        return desk;
    }

    <T> CompletableFuture<T> ask(Function<World, T> question) {
        return desk().ask(question);
    }

    /** Loads the named space and then runs the query. If the name is empty, runs the query without loading anything. */
    <T> CompletableFuture<T> askIn(String space, Function<World, T> question) {
        if (space.isEmpty()) {
            return ask(question);
        }
        return order(new Orders.LoadSpace(space)).thenCompose(loaded -> ask(question));
    }

    /**
     * Runs a query on the named space. If the name is empty, runs it on all loaded spaces, with named spaces before
     * instances.
     */
    <T> CompletableFuture<T> askOfSpaces(String name, BiFunction<World, List<Space>, T> question) {
        return askIn(name, world -> {
            var spaces = new ArrayList<Space>();
            if (name.isEmpty()) {
                spaces.addAll(world.spaces().loaded());
                spaces.sort(Comparator.comparing(space -> space.made() != null));
            } else {
                spaces.add(spaceOf(world, name));
            }
            return question.apply(world, spaces);
        });
    }

    static Space spaceOf(World world, String name) {
        var space = world.spaces().find(name);
        if (space == null) {
            throw new Desk.Declined(world.spaces().notFound(name));
        }
        return space;
    }

    /** Runs one command. The future fails with {@link Desk.Declined} if the command is refused. */
    CompletableFuture<Result> order(Command command) {
        return desk().submit(List.of(command)).thenApply(answer -> {
            var refusal = answer.refusal() != null
                    ? answer.refusal()
                    : answer.results().get(0).refusal();
            if (refusal != null) {
                throw new Desk.Declined(refusal);
            }
            return answer.results().get(0);
        });
    }
}
