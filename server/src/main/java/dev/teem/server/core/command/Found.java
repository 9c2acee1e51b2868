package dev.teem.server.core.command;

/** A host command that gives a player, online or not, a holding (a settlement) in an orbital system. */
public record Found(long player, String system) implements Command {
    @Override
    public boolean prepare(Errand errand) {
        return errand.needPlayer(player);
    }

    @Override
    public Verdict run(Errand errand) throws Refused {
        var settlers = errand.players.settlers();
        if (settlers == null) {
            throw Refused.notFound("This world has no universe.");
        }
        var holder = errand.player(player);
        var site = settlers.universe().find(system);
        if (site == null) {
            throw Refused.notFound("There is no system " + system + ".");
        } else if (!settlers.universe().hasRoom(site)) {
            int most = settlers.universe().definition().holdingsPerSystem();
            throw new Refused("The system " + system + " is at its holdings_per_system of " + most + ".");
        }
        errand.needIds();
        errand.takeMemory(settlers.universe().holdingsIn(site) == 0 ? HostMemory.SYSTEM_BYTES : 0);
        errand.charge(Costs.ENTITY);
        errand.willSave();
        settlers.found(holder, site);
        return Result.DONE;
    }
}
