package dev.teem.server.core.command.host;

import dev.teem.server.core.cluster.BatchTarget;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.CommandContext;
import dev.teem.server.core.command.PendingResult;
import dev.teem.server.core.command.RefusalException;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.ownership.Unit;
import org.jspecify.annotations.Nullable;

/**
 * A command from a host or the console that turns one of the content's flags on or off.
 *
 * @param space the space that gets its own value, or "" for the whole world
 * @param on the new value, or null to remove the value that was set before
 */
public record SetFlagCommand(
        String space, String name, @Nullable Boolean on) implements Command {
    @Override
    public boolean prepare(CommandContext context) {
        return space.isEmpty()
                ? context.targets().requestUnit(Unit.SETTINGS)
                : context.targets().requestSpace(space);
    }

    @Override
    public @Nullable BatchTarget target() {
        return BatchTarget.ofSpace(space);
    }

    @Override
    public PendingResult run(CommandContext context) throws RefusalException {
        var known = context.content().flags().keySet();
        if (!known.contains(name)) {
            throw context.unknownName("flag", name, known);
        }
        var flags = space.isEmpty()
                ? context.worldServices.flags()
                : context.targets().requireSpace(space).systems().flags();
        context.beginSavedChange();
        flags.set(name, on);
        return Result.DONE;
    }
}
