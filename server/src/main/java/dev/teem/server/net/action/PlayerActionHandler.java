package dev.teem.server.net.action;

import dev.teem.protocol.v1.Failure;
import dev.teem.server.auth.Role;
import dev.teem.server.core.command.PlayerAction;
import dev.teem.server.net.validation.Failures;
import org.jspecify.annotations.Nullable;

/**
 * Checks and translates one request from a player. Each kind of action has one handler, which wraps its Protobuf
 * message. {@link PlayerActionHandlers} picks the handler. The checks run on a network thread, so they cannot look at
 * the world.
 */
public interface PlayerActionHandler {
    /** Returns why a client of this role may not send the request, or null if it may. */
    default @Nullable Failure checkRole(Role role) {
        return role.hasAvatar() ? null : Failures.forbidden(role, "has no avatar to act with");
    }

    /** Returns why the request is invalid, or null if it is valid. */
    @Nullable
    Failure check();

    /** Translates a request that has passed both checks. The result depends on nothing but the message. */
    PlayerAction toAction();
}
