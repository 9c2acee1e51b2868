package dev.teem.server.net.host;

import static dev.teem.server.net.validation.FieldChecks.signed;

import dev.teem.protocol.v1.Damage;
import dev.teem.protocol.v1.Failure;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.DamageCommand;
import dev.teem.server.net.validation.Failures;
import org.jspecify.annotations.Nullable;

/**
 * Checks a {@code Damage} message, with which a host (the studio's game logic) hurts or heals a player or a creature,
 * and translates it to {@link DamageCommand}.
 */
record DamageHandler(Damage damage) implements HostCommandHandler {
    @Override
    public @Nullable Failure check() {
        if (damage.getNeedsLine() && damage.getAttacker() == 0) {
            return Failures.malformed("a Damage with needs_line takes an attacker");
        }
        return signed("amount", damage.getAmount());
    }

    @Override
    public Command toCommand() {
        return new DamageCommand(damage.getId(), damage.getAmount(), damage.getAttacker(), damage.getNeedsLine());
    }
}
