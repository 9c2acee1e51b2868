package dev.teem.server.core.command;

import java.util.Map;

/** Adds and takes a player's items, online or not, all or none. With no deltas it only reads. */
public record ChangeInventory(long player, Map<String, Integer> deltas) implements Command {
    @Override
    public boolean prepare(Errand errand) {
        return errand.players.roster().need(player);
    }

    @Override
    public Verdict run(Errand errand) throws Refused {
        var inventory = errand.player(player).inventory();
        if (!deltas.isEmpty()) {
            errand.willSave();
            Refused.ifAny(inventory.change(deltas));
        }
        return new Result(null, 0, null, inventory.items());
    }
}
