package dev.teem.server.core.command.host;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.CommandContext;
import dev.teem.server.core.command.PendingResult;
import dev.teem.server.core.command.RefusalException;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.terrain.Chunk;
import org.jspecify.annotations.Nullable;

/**
 * Makes a connection that has no avatar watch a space (a separate map), which keeps that space loaded. This replaces
 * the connection's previous watch. If another node has the space, the previous watch just ends, and the response's
 * remainder names that node.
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

    /** Returns the cells whose terrain must stay loaded for a watcher, or null if the watcher wants no terrain. */
    public static @Nullable Box terrainBoxOf(Box watch, int terrainRadius) {
        return terrainRadius == 0 ? null : Boxes.around(middleOf(watch), terrainRadius * Chunk.SIDE);
    }

    /** Returns the cell in the middle of a box. */
    public static Cell middleOf(Box cells) {
        var sum = cells.min().plus(cells.max());
        return new Cell(sum.x() >> 1, sum.y() >> 1, sum.z() >> 1);
    }

    @Override
    public boolean prepare(CommandContext context) {
        return context.targets().requestSpace(space);
    }

    @Override
    public void onTargetElsewhere(CommandContext context) {
        context.observers.end(context.session);
    }

    @Override
    public PendingResult run(CommandContext context) throws RefusalException {
        context.observers.begin(context.session, context.targets().requireSpace(space), terrain);
        return Result.DONE;
    }
}
