package dev.teem.server.core.command;

import dev.teem.server.core.player.Signal;

/** Hands a message of the game's own to a player who is online. */
public record SendSignal(Signal signal) implements Command {
    @Override
    public long heapBytes() {
        return (long) Input.PLAIN_HEAP_BYTES + signal.payload().size();
    }

    @Override
    public Verdict run(Errand errand) throws Refused {
        errand.charge(signal.payload().size() / Costs.BYTES_PER_STEP);
        errand.players.signal(errand.online(signal.player()), signal);
        return Result.DONE;
    }
}
