package dev.teem.server.core.command.host;

import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.CommandContext;
import dev.teem.server.core.command.Costs;
import dev.teem.server.core.command.HostMemory;
import dev.teem.server.core.command.PendingResult;
import dev.teem.server.core.command.RefusalException;
import dev.teem.server.core.command.Result;

/** A host command that gives a player, online or not, a holding (a settlement) in an orbital system. */
public record FoundHoldingCommand(long player, String system) implements Command {
    @Override
    public boolean prepare(CommandContext context) {
        return context.requestPlayer(player);
    }

    @Override
    public PendingResult run(CommandContext context) throws RefusalException {
        var homeworlds = context.players.homeworlds();
        if (homeworlds == null) {
            throw RefusalException.notFound("This world has no universe.");
        }
        var holder = context.requirePlayer(player);
        var site = homeworlds.universe().find(system);
        if (site == null) {
            throw RefusalException.notFound("There is no system " + system + ".");
        } else if (!homeworlds.universe().hasRoom(site)) {
            int most = homeworlds.universe().definition().holdingsPerSystem();
            throw new RefusalException("The system " + system + " is at its holdings_per_system of " + most + ".");
        }
        context.requireIds();
        context.reserveMemory(homeworlds.universe().holdingsIn(site) == 0 ? HostMemory.SYSTEM_BYTES : 0);
        context.charge(Costs.ENTITY);
        context.beginSavedChange();
        homeworlds.addHolding(holder, site);
        return Result.DONE;
    }
}
