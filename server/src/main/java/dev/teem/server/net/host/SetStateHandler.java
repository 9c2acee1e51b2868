package dev.teem.server.net.host;

import static dev.teem.server.net.validation.FieldChecks.count;
import static dev.teem.server.net.validation.FieldChecks.first;
import static dev.teem.server.net.validation.FieldChecks.name;

import dev.teem.protocol.v1.EntityState;
import dev.teem.protocol.v1.Failure;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.SetStateCommand;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.net.validation.Failures;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Checks an {@code EntityState} message, with which a host (the studio's game logic) sets what clients see of an
 * entity, such as its health, name or owner, and translates it to {@link SetStateCommand}.
 */
record SetStateHandler(EntityState state) implements HostCommandHandler {
    @Override
    public @Nullable Failure check() {
        if (state.hasMaxHealth()) {
            return Failures.of(Failure.Code.CODE_UNSUPPORTED, "`max_health` cannot be set here: use SetStats");
        } else if (state.getEffectsCount() > 0) {
            return Failures.of(
                    Failure.Code.CODE_UNSUPPORTED, "`effects` cannot be set here: use ApplyEffect and RemoveEffect");
        }
        Failure failure = first(
                count("health", state.getHealth()),
                count("count", state.getCount()),
                name("activity", state.getActivity()),
                name("name", state.getName()));
        // The tick checks later whether the new attributes fit together with the entity's existing ones.
        long bytes = 0;
        for (var attribute : state.getAttributesMap().entrySet()) {
            failure = first(failure, name("an attribute's key", attribute.getKey()));
            bytes += SetStateCommand.attributeBytes(
                    attribute.getKey(), attribute.getValue().size());
        }
        return failure == null && bytes > SetStateCommand.MAX_ATTRIBUTE_BYTES
                ? Failures.limit("an entity's attributes are limited to "
                        + Failures.formatSize(SetStateCommand.MAX_ATTRIBUTE_BYTES))
                : failure;
    }

    @Override
    public Command toCommand() {
        var attributes = new TreeMap<String, Bytes>();
        state.getAttributesMap().forEach((key, value) -> attributes.put(key, new Bytes(value.toByteArray())));
        return new SetStateCommand(
                state.getId(),
                state.hasHealth() ? state.getHealth() : null,
                state.hasActivity() ? state.getActivity() : null,
                state.hasName() ? state.getName() : null,
                state.hasOwner() ? state.getOwner() : null,
                state.hasCarrying() ? state.getCarrying() : null,
                state.hasCount() ? state.getCount() : null,
                attributes);
    }
}
