package dev.teem.server.net.host;

import dev.teem.protocol.v1.Ban;
import dev.teem.protocol.v1.Failure;
import dev.teem.server.auth.GuestNames;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.BanCommand;
import dev.teem.server.core.player.Account;
import dev.teem.server.core.player.SavedBan;
import dev.teem.server.net.validation.Failures;
import dev.teem.server.net.validation.FieldChecks;
import org.jspecify.annotations.Nullable;

/**
 * Checks a {@code Ban} message, with which a host (the studio's game logic) bans an account or lifts its ban, and
 * translates it to {@link BanCommand}.
 */
record BanHandler(Ban ban) implements HostCommandHandler {
    @Override
    public @Nullable Failure check() {
        if (ban.getLift() && (ban.getSeconds() != 0 || !ban.getReason().isEmpty())) {
            return Failures.malformed("a Ban with lift takes neither seconds nor a reason");
        }
        var failure = FieldChecks.first(
                FieldChecks.subject(ban.getSubject(), ban.getGuest()),
                FieldChecks.text("reason", ban.getReason(), SavedBan.MAX_REASON_CHARACTERS));
        return failure == null && account().subject().isEmpty() ? Failures.missing("subject") : failure;
    }

    @Override
    public Command toCommand() {
        return new BanCommand(account(), ban.getSeconds(), ban.getReason(), ban.getLift());
    }

    private Account account() {
        return GuestNames.normalize(new Account(ban.getSubject(), ban.getGuest()));
    }
}
