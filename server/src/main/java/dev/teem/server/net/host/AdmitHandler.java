package dev.teem.server.net.host;

import static dev.teem.server.net.validation.FieldChecks.count;
import static dev.teem.server.net.validation.FieldChecks.first;
import static dev.teem.server.net.validation.FieldChecks.key;

import dev.teem.protocol.v1.Admit;
import dev.teem.protocol.v1.Failure;
import dev.teem.server.core.building.AdmitOptions;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.AdmitCommand;
import dev.teem.server.net.validation.Failures;
import org.jspecify.annotations.Nullable;

/**
 * Checks an {@code Admit} message, with which a host (the studio's game logic) puts a creature into a building or
 * another creature, and translates it to {@link AdmitCommand}.
 */
record AdmitHandler(Admit admit) implements HostCommandHandler {
    @Override
    public @Nullable Failure check() {
        if (admit.getBuilding().isEmpty() && !admit.hasCarrier()) {
            return Failures.missing("a building or a carrier");
        }
        return first(key("building", admit.getBuilding()), count("timer", admit.getTimer()));
    }

    @Override
    public Command toCommand() {
        var options = new AdmitOptions(
                admit.getAsPatient(), Integer.toUnsignedLong(admit.getTimer()), admit.getPriority(), admit.getHold());
        return new AdmitCommand(admit.getId(), admit.getBuilding(), admit.getCarrier(), options);
    }
}
