package dev.teem.server.net.host;

import static dev.teem.server.net.validation.FieldChecks.cell;
import static dev.teem.server.net.validation.FieldChecks.count;
import static dev.teem.server.net.validation.FieldChecks.first;
import static dev.teem.server.net.validation.FieldChecks.key;
import static dev.teem.server.net.validation.FieldChecks.name;

import dev.teem.protocol.v1.ClaimKey;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Failure.Code;
import dev.teem.protocol.v1.Reservation;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.ReserveCommand;
import dev.teem.server.core.reservation.ClaimAction;
import dev.teem.server.net.mapping.ProtoMapper;
import dev.teem.server.net.validation.Failures;
import org.jspecify.annotations.Nullable;

/**
 * Checks a {@code Reservation} message, with which a host (the studio's game logic) reserves a target for an entity, or
 * renews or releases that claim. It translates the message to {@link ReserveCommand}.
 */
record ReservationHandler(Reservation reservation) implements HostCommandHandler {
    @Override
    public @Nullable Failure check() {
        if (reservation.getAction() == Reservation.Action.UNRECOGNIZED) {
            return Failures.of(Code.CODE_UNSUPPORTED, "the action is none that this server knows");
        }
        if (reservation.getAction() == Reservation.Action.ACTION_UNSPECIFIED) {
            return Failures.missing("action");
        }
        if (!reservation.hasKey()) {
            return Failures.missing("key");
        }
        ClaimKey claim = reservation.getKey();
        return first(
                count("ttl", reservation.getTtl()),
                count("key.slot", claim.getSlot()),
                name("key.job", claim.getJob()),
                name("key.layer", claim.getLayer()),
                key("key.building", claim.getBuilding()),
                claim.hasCell() ? cell("key.cell", true, claim.getCell()) : null);
    }

    @Override
    public Command toCommand() {
        ClaimAction action = switch (reservation.getAction()) {
            case ACTION_CLAIM -> ClaimAction.CLAIM;
            case ACTION_RENEW -> ClaimAction.RENEW;
            case ACTION_RELEASE -> ClaimAction.RELEASE;
            case ACTION_UNSPECIFIED, UNRECOGNIZED ->
                throw new IllegalArgumentException("the reservation has not been checked");
        };
        var key = ProtoMapper.claimKey(reservation.getKey());
        return new ReserveCommand(action, reservation.getHolder(), key, reservation.getScore(), reservation.getTtl());
    }
}
