package dev.teem.server.net.host;

import static dev.teem.server.net.validation.FieldChecks.box;
import static dev.teem.server.net.validation.FieldChecks.countCubes;
import static dev.teem.server.net.validation.FieldChecks.first;
import static dev.teem.server.net.validation.FieldChecks.name;
import static dev.teem.server.net.validation.FieldChecks.requiredName;

import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Fill;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.FillCommand;
import dev.teem.server.net.mapping.ProtoMapper;
import org.jspecify.annotations.Nullable;

/**
 * Checks a {@code Fill} message, with which a host (the studio's game logic) sets every cell of a box to one block, and
 * translates it to {@link FillCommand}.
 */
record FillHandler(Fill fill) implements HostCommandHandler {
    @Override
    public @Nullable Failure check() {
        return first(
                name("space", fill.getSpace()),
                requiredName("block", fill.getBlock()),
                name("expect", fill.getExpect()),
                box("box", fill.getBox()));
    }

    @Override
    public Command toCommand() {
        return new FillCommand(fill.getSpace(), ProtoMapper.box(fill.getBox()), fill.getBlock(), fill.getExpect());
    }

    @Override
    public double editedCells() {
        return countCubes(fill.getBox(), 0);
    }
}
