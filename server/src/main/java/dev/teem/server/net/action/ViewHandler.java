package dev.teem.server.net.action;

import static dev.teem.server.net.validation.FieldChecks.finite;
import static dev.teem.server.net.validation.FieldChecks.first;
import static dev.teem.server.net.validation.FieldChecks.position;

import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.View;
import dev.teem.server.core.command.PlayerAction;
import dev.teem.server.core.command.action.ViewAction;
import dev.teem.server.core.sight.ViewDirection;
import dev.teem.server.net.mapping.ProtoMapper;
import dev.teem.server.net.validation.Failures;
import org.jspecify.annotations.Nullable;

/**
 * Checks a {@code View} message, with which a player reports where they stand and look, and translates it to
 * {@link ViewAction}.
 */
record ViewHandler(View view) implements PlayerActionHandler {
    @Override
    public @Nullable Failure check() {
        Failure failure = first(
                first(finite("yaw", view.getYaw()), finite("pitch", view.getPitch())),
                first(finite("cone", view.getCone()), position("feet", view.hasFeet(), view.getFeet())));
        return failure == null && view.getCone() > 360
                ? Failures.limit("cone is over the limit of 360 degrees")
                : failure;
    }

    @Override
    public PlayerAction toAction() {
        var direction = new ViewDirection(view.getYaw(), view.getPitch(), view.getCone());
        return new ViewAction(view.getSeq(), view.getWarpId(), ProtoMapper.position(view.getFeet()), direction);
    }
}
