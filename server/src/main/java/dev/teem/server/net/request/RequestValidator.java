package dev.teem.server.net.request;

import static dev.teem.server.net.validation.FieldChecks.first;
import static dev.teem.server.net.validation.FieldChecks.key;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Failure.Code;
import dev.teem.server.auth.Role;
import dev.teem.server.net.action.PlayerActionHandlers;
import dev.teem.server.net.host.HostBatches;
import dev.teem.server.net.validation.BatchPreScanner;
import dev.teem.server.net.validation.Failures;
import org.jspecify.annotations.Nullable;

/** Checks the form of a client's request, its limits and the sender's role, without looking at the world. Any thread. */
public final class RequestValidator {
    private RequestValidator() {}

    /** Checks a message before it is parsed. Returns a failure, or null if the message may be parsed. */
    public static @Nullable Failure check(Role role, BatchPreScanner scan) {
        return first(
                scan.commands() == 0 ? null : HostBatches.checkRoleAndSize(role, scan.commands()),
                HostBatches.checkValueCount(scan.values()));
    }

    /**
     * Returns why a request is refused as a whole, or null. {@link HostBatches} checks a batch's commands afterwards.
     */
    public static @Nullable Failure check(Role role, ClientMessage message) {
        var action = PlayerActionHandlers.of(message);
        if (action != null) {
            return first(action.checkRole(role), action.check());
        } else if (message.hasHost()) {
            return first(
                    HostBatches.checkRoleAndSize(role, message.getHost().getCommandsCount()),
                    key("key", message.getHost().getKey()));
        } else if (message.hasHello()) {
            return Failures.of(Code.CODE_REFUSED, "this connection has said Hello already");
        }
        return message.hasPing()
                ? null
                : Failures.of(Code.CODE_UNSUPPORTED, "the request has no body that this server knows");
    }
}
