package dev.teem.server.net.validation;

import static dev.teem.server.net.validation.ProtocolLimits.atMost;
import static dev.teem.server.net.validation.ProtocolLimits.finite;
import static dev.teem.server.net.validation.ProtocolLimits.first;
import static dev.teem.server.net.validation.ProtocolLimits.name;

import dev.teem.protocol.v1.BlockChange;
import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Failure.Code;
import dev.teem.protocol.v1.Subscribe;
import dev.teem.protocol.v1.View;
import dev.teem.server.auth.Role;
import org.jspecify.annotations.Nullable;

/**
 * Validates a client's request on the event loop, as far as that is possible without the world's state: its form, its
 * limits, and whether the client's role allows it. Each check returns a failure, or null if the request is valid.
 */
public final class RequestValidator {
    private static final int REGION_SHIFT = 6;

    private RequestValidator() {}

    public static @Nullable Failure check(Role role, ClientMessage message) {
        return switch (message.getBodyCase()) {
            case BODY_NOT_SET -> Failures.of(Code.CODE_UNSUPPORTED, "the request has no body that this server knows");
            case HELLO -> Failures.of(Code.CODE_REFUSED, "this connection has said Hello already");
            case PING -> null;
            case SUBSCRIBE -> subscribe(role, message.getSubscribe());
            case VIEW -> first(requireAvatar(role), view(message.getView()));
            case ATTACK, PICK_UP -> requireAvatar(role);
            case TAME ->
                first(requireAvatar(role), name("name", message.getTame().getName()));
            case SET_BLOCK -> first(requireAvatar(role), setBlock(message.getSetBlock()));
            case TRAVEL ->
                first(requireAvatar(role), name("space", message.getTravel().getSpace()));
            case SIGNAL -> first(requireAvatar(role), ProtocolLimits.signal(message.getSignal()));
            case HOST ->
                first(
                        checkBatchSize(role, message.getHost().getCommandsCount()),
                        ProtocolLimits.key("key", message.getHost().getKey()));
        };
    }

    /** Checks a message before it is parsed. Only a batch can have many values. */
    public static @Nullable Failure check(Role role, BatchPreScanner scan) {
        Failure failure = scan.commands() == 0 ? null : checkBatchSize(role, scan.commands());
        return failure == null && scan.values() > ProtocolLimits.MAX_BATCH_VALUES
                ? Failures.limit("a batch is limited to 250,000 strings, map entries and nested messages")
                : failure;
    }

    private static @Nullable Failure checkBatchSize(Role role, int commands) {
        if (!role.mayHost()) {
            return forbidden(role, "may not send a HostBatch");
        }
        return commands > ProtocolLimits.MAX_BATCH_COMMANDS
                ? Failures.limit("a batch is limited to 10,000 commands")
                : null;
    }

    private static @Nullable Failure requireAvatar(Role role) {
        return role.hasAvatar() ? null : forbidden(role, "has no body to act with");
    }

    private static Failure forbidden(Role role, String what) {
        return Failures.of(Code.CODE_FORBIDDEN, "the role " + role.label() + " " + what);
    }

    private static @Nullable Failure subscribe(Role role, Subscribe subscribe) {
        if (subscribe.hasWatch() && !role.mayWatch()) {
            return forbidden(role, "may not watch a box");
        }
        if (!subscribe.getSpace().isEmpty() && !role.mayWatch()) {
            return forbidden(role, "may not name a space: its subscription follows its body");
        }
        Failure failure = first(
                atMost("radius", subscribe.getRadius(), ProtocolLimits.MAX_RADIUS),
                atMost("terrain_radius", subscribe.getTerrainRadius(), ProtocolLimits.MAX_TERRAIN_RADIUS),
                name("space", subscribe.getSpace()));
        if (failure != null || role.hasAvatar()) {
            return failure;
        }
        if (!subscribe.hasWatch()) {
            // Naming neither a space nor a box ends the watch.
            return subscribe.getSpace().isEmpty() ? null : Failures.missing("watch");
        }
        failure = ProtocolLimits.box("watch", subscribe.getWatch());
        if (failure == null
                && ProtocolLimits.countCubes(subscribe.getWatch(), REGION_SHIFT) > ProtocolLimits.MAX_WATCHED_REGIONS) {
            return Failures.limit("a watch is limited to 4,096 regions");
        }
        return failure;
    }

    private static @Nullable Failure view(View view) {
        Failure pose = first(
                first(finite("yaw", view.getYaw()), finite("pitch", view.getPitch())),
                first(finite("cone", view.getCone()), ProtocolLimits.position("feet", view.hasFeet(), view.getFeet())));
        return pose == null && view.getCone() > 360 ? Failures.limit("cone is over the limit of 360 degrees") : pose;
    }

    private static @Nullable Failure setBlock(BlockChange change) {
        return first(ProtocolLimits.cell("cell", change.hasCell(), change.getCell()), name("block", change.getBlock()));
    }
}
