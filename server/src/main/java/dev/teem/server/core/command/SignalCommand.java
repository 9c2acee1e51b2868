package dev.teem.server.core.command;

import dev.teem.server.core.player.Signal;

/** A host command that sends a game-defined message to an online player. The server does not read the message. */
public record SignalCommand(Signal signal) implements Command {
    @Override
    public long heapBytes() {
        return (long) Input.PLAIN_HEAP_BYTES + signal.payload().size();
    }

    @Override
    public PendingResult run(CommandContext context) throws RefusalException {
        context.charge(signal.payload().size() / Costs.BYTES_PER_STEP);
        context.players.sendSignal(context.requireOnline(signal.player()), signal);
        return Result.DONE;
    }
}
