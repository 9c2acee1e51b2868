package dev.teem.server.net.host;

import static dev.teem.server.net.validation.FieldChecks.requiredName;

import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.RemoveEffect;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.RemoveEffectCommand;
import org.jspecify.annotations.Nullable;

/** Checks a host's {@code RemoveEffect} message, and translates it to {@link RemoveEffectCommand}. */
record RemoveEffectHandler(RemoveEffect remove) implements HostCommandHandler {
    @Override
    public @Nullable Failure check() {
        return requiredName("effect", remove.getEffect());
    }

    @Override
    public Command toCommand() {
        return new RemoveEffectCommand(remove.getId(), remove.getEffect());
    }
}
