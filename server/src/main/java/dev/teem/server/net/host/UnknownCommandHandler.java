package dev.teem.server.net.host;

import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Failure.Code;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.Result;
import dev.teem.server.net.mapping.ProtoMapper;
import dev.teem.server.net.validation.Failures;

/**
 * Refuses a command from a host (the studio's game logic) that is empty, or that comes from a newer version of the
 * protocol.
 */
record UnknownCommandHandler() implements HostCommandHandler {
    @Override
    public Failure check() {
        return Failures.of(Code.CODE_UNSUPPORTED, "the command is none that this server knows");
    }

    @Override
    public Command toCommand() {
        return new Command.Precomputed(Result.of(ProtoMapper.refusal(check())));
    }
}
