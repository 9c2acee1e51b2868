package dev.teem.server.core.command.host;

import dev.teem.server.core.cluster.BatchTarget;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.CommandContext;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.PendingResult;
import dev.teem.server.core.command.RefusalException;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.command.ResultValue;
import dev.teem.server.core.data.DataKey;
import org.jspecify.annotations.Nullable;

/** A command from a host (the studio's game logic) that reads one value of its data, with the value's version. */
public record GetDataCommand(DataKey key) implements Command {
    @Override
    public void prefetch(CommandContext context) {
        context.data().prefetchOwner(key);
        context.data().prefetchValue(key);
    }

    @Override
    public boolean prepare(CommandContext context) {
        return context.data().requestValue(key);
    }

    @Override
    public long heapBytes() {
        return Input.PLAIN_HEAP_BYTES + key.heapBytes();
    }

    @Override
    public @Nullable BatchTarget target() {
        return BatchTarget.ownerOf(key);
    }

    @Override
    public boolean concernsOnlyAPlayer() {
        return key.player() != 0;
    }

    @Override
    public PendingResult run(CommandContext context) throws RefusalException {
        var data = context.data().read(key);
        context.confirmRead();
        return Result.of(new ResultValue.Data(key.player(), data.value(), data.version()));
    }
}
