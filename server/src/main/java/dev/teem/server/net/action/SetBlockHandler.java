package dev.teem.server.net.action;

import static dev.teem.server.net.validation.FieldChecks.cell;
import static dev.teem.server.net.validation.FieldChecks.first;
import static dev.teem.server.net.validation.FieldChecks.name;

import dev.teem.protocol.v1.BlockChange;
import dev.teem.protocol.v1.Failure;
import dev.teem.server.core.command.PlayerAction;
import dev.teem.server.core.command.action.SetBlockAction;
import dev.teem.server.net.mapping.ProtoMapper;
import org.jspecify.annotations.Nullable;

/**
 * Checks a {@code BlockChange} message, with which a player places or removes one block, and translates it to
 * {@link SetBlockAction}.
 */
record SetBlockHandler(BlockChange change) implements PlayerActionHandler {
    @Override
    public @Nullable Failure check() {
        return first(cell("cell", change.hasCell(), change.getCell()), name("block", change.getBlock()));
    }

    @Override
    public PlayerAction toAction() {
        return new SetBlockAction(ProtoMapper.cell(change.getCell()), change.getBlock());
    }
}
