package dev.teem.server.core.command.host;

import dev.teem.content.Box;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.CommandContext;
import dev.teem.server.core.command.PendingResult;
import dev.teem.server.core.command.RefusalException;
import dev.teem.server.core.command.Result;
import org.jspecify.annotations.Nullable;

/**
 * Makes a connection that has no avatar watch a space. This replaces the connection's previous watch.
 *
 * @param terrain the box whose terrain is sent to the connection, or null for none
 */
public record WatchCommand(String space, @Nullable Box terrain) implements Command {
    /** Ends the connection's watch. */
    public record End() implements Command {
        @Override
        public PendingResult run(CommandContext context) {
            context.observers.end(context.session);
            return Result.DONE;
        }
    }

    @Override
    public boolean prepare(CommandContext context) {
        return context.requestSpace(space);
    }

    @Override
    public PendingResult run(CommandContext context) throws RefusalException {
        context.observers.begin(context.session, context.requireSpace(space), terrain);
        return Result.DONE;
    }
}
