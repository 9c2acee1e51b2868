package dev.teem.server.net.host;

import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.SetRespawn;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.SetRespawnCommand;
import dev.teem.server.net.mapping.ProtoMapper;
import dev.teem.server.net.validation.Failures;
import dev.teem.server.net.validation.FieldChecks;
import org.jspecify.annotations.Nullable;

/**
 * Checks a {@code SetRespawn} message, with which a host (the studio's game logic) chooses where a player comes back to
 * life, and translates it to {@link SetRespawnCommand}.
 */
record SetRespawnHandler(SetRespawn respawn) implements HostCommandHandler {
    @Override
    public @Nullable Failure check() {
        if (respawn.getSpace().isEmpty()) {
            return respawn.hasAt() ? Failures.malformed("a SetRespawn takes both space and at, or neither") : null;
        }
        return FieldChecks.first(
                FieldChecks.name("space", respawn.getSpace()),
                FieldChecks.position("at", respawn.hasAt(), respawn.getAt()));
    }

    @Override
    public Command toCommand() {
        return new SetRespawnCommand(respawn.getPlayer(), respawn.getSpace(), ProtoMapper.position(respawn.getAt()));
    }
}
