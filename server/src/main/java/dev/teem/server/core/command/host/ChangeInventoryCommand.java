package dev.teem.server.core.command.host;

import dev.teem.server.core.cluster.BatchTarget;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.CommandContext;
import dev.teem.server.core.command.CommandCosts;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.PendingResult;
import dev.teem.server.core.command.RefusalException;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.inventory.Inventory;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A command from a host (the studio's game logic) that adds items to and removes items from the inventory of a player,
 * who may be offline. Either all deltas apply or none does. With no deltas it only reads the inventory.
 *
 * @param deltas the change in count, by item name
 */
public record ChangeInventoryCommand(long player, Map<String, Integer> deltas) implements Command {
    @Override
    public void prefetch(CommandContext context) {
        context.targets().prefetchPlayer(player);
    }

    @Override
    public boolean prepare(CommandContext context) {
        return context.targets().requestPlayer(player);
    }

    @Override
    public long heapBytes() {
        return Input.PLAIN_HEAP_BYTES + Inventory.heapBytes(deltas.keySet());
    }

    @Override
    public @Nullable BatchTarget target() {
        return BatchTarget.ofId(player);
    }

    @Override
    public boolean concernsOnlyAPlayer() {
        return true;
    }

    @Override
    public PendingResult run(CommandContext context) throws RefusalException {
        var inventory = context.targets().requirePlayer(player).inventory();
        if (!deltas.isEmpty()) {
            context.charge(deltas.size() + CommandCosts.ofCopy(inventory.items()));
            var newKinds = deltas.keySet().stream()
                    .filter(item -> deltas.getOrDefault(item, 0) > 0
                            && !inventory.items().containsKey(item))
                    .toList();
            context.reserveMemory(Inventory.heapBytes(newKinds));
            context.beginSavedChange();
            var before = inventory.items();
            RefusalException.throwIfPresent(inventory.change(deltas));
            context.transaction().onRollback(() -> inventory.revertTo(before));
        }
        context.confirmRead();
        return new Result(null, 0, null, inventory.items());
    }
}
