package dev.teem.server.net.host;

import static dev.teem.server.net.validation.FieldChecks.first;
import static dev.teem.server.net.validation.FieldChecks.name;
import static dev.teem.server.net.validation.FieldChecks.signed;

import dev.teem.protocol.v1.ChangeInventory;
import dev.teem.protocol.v1.Failure;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.ChangeInventoryCommand;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Checks a {@code ChangeInventory} message, with which a host (the studio's game logic) adds items to a player's
 * inventory or takes them out, and translates it to {@link ChangeInventoryCommand}.
 */
record ChangeInventoryHandler(ChangeInventory change) implements HostCommandHandler {
    @Override
    public @Nullable Failure check() {
        for (var delta : change.getDeltasMap().entrySet()) {
            Failure failure = first(name("an item's name", delta.getKey()), signed("a delta", delta.getValue()));
            if (failure != null) {
                return failure;
            }
        }
        return null;
    }

    @Override
    public Command toCommand() {
        // Sorted, since the order of a map on the wire means nothing.
        return new ChangeInventoryCommand(change.getPlayer(), new TreeMap<>(change.getDeltasMap()));
    }
}
