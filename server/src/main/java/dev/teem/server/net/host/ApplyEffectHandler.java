package dev.teem.server.net.host;

import static dev.teem.server.net.validation.FieldChecks.count;
import static dev.teem.server.net.validation.FieldChecks.first;
import static dev.teem.server.net.validation.FieldChecks.requiredName;

import dev.teem.protocol.v1.ApplyEffect;
import dev.teem.protocol.v1.Failure;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.ApplyEffectCommand;
import org.jspecify.annotations.Nullable;

/** Checks a host's {@code ApplyEffect} message, and translates it to {@link ApplyEffectCommand}. */
record ApplyEffectHandler(ApplyEffect apply) implements HostCommandHandler {
    @Override
    public @Nullable Failure check() {
        return first(requiredName("effect", apply.getEffect()), count("ticks", apply.getTicks()));
    }

    @Override
    public Command toCommand() {
        return new ApplyEffectCommand(apply.getId(), apply.getEffect(), apply.getSource(), apply.getTicks());
    }
}
