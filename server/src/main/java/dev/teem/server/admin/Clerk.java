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

/** The console's dealings with the desk, which it declines while the world is being restored. */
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

    /** Asks once a space is loaded; with "" at once. */
    <T> CompletableFuture<T> askIn(String space, Function<World, T> question) {
        if (space.isEmpty()) {
            return ask(question);
        }
        return order(new Orders.LoadSpace(space)).thenCompose(loaded -> ask(question));
    }

    /** Asks about one space, or with "" about all that are loaded, those of the content first. */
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

    /** Runs a command, and fails if it is refused. */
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
