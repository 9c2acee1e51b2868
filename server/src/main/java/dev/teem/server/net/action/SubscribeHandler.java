package dev.teem.server.net.action;

import static dev.teem.server.net.validation.FieldChecks.atMost;
import static dev.teem.server.net.validation.FieldChecks.box;
import static dev.teem.server.net.validation.FieldChecks.countCubes;
import static dev.teem.server.net.validation.FieldChecks.first;
import static dev.teem.server.net.validation.FieldChecks.name;

import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Subscribe;
import dev.teem.server.auth.Role;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.PlayerAction;
import dev.teem.server.core.command.action.SubscribeAction;
import dev.teem.server.core.command.host.WatchCommand;
import dev.teem.server.core.interest.Interest;
import dev.teem.server.net.mapping.ProtoMapper;
import dev.teem.server.net.validation.Failures;
import dev.teem.server.net.validation.ProtocolLimits;
import org.jspecify.annotations.Nullable;

/**
 * Checks and translates a {@code Subscribe} message. From a player it becomes a {@link SubscribeAction}. From a client
 * without an avatar it becomes a {@link WatchCommand}.
 */
public record SubscribeHandler(Subscribe subscribe) implements PlayerActionHandler {
    private static final int DEFAULT_RADIUS = 3;
    private static final int REGION_SHIFT = Integer.numberOfTrailingZeros(Regions.BLOCKS);

    @Override
    public @Nullable Failure checkRole(Role role) {
        if (subscribe.hasWatch() && !role.mayWatch()) {
            return Failures.forbidden(role, "may not watch a box");
        }
        if (!subscribe.getSpace().isEmpty() && !role.mayWatch()) {
            return Failures.forbidden(role, "may not name a space: its subscription follows its avatar");
        }
        return null;
    }

    @Override
    public @Nullable Failure check() {
        return first(
                atMost("radius", subscribe.getRadius(), Interest.MAX_RADIUS),
                atMost("terrain_radius", subscribe.getTerrainRadius(), ProtocolLimits.MAX_TERRAIN_RADIUS),
                name("space", subscribe.getSpace()),
                checkWatch());
    }

    @Override
    public PlayerAction toAction() {
        int radius = subscribe.getRadius();
        return new SubscribeAction(radius == 0 ? DEFAULT_RADIUS : radius, subscribe.getTerrainRadius());
    }

    /** Translates the valid request of a client that has no avatar. */
    public Command toWatchCommand() {
        if (!subscribe.hasWatch()) {
            return new WatchCommand.End();
        }
        var terrain = WatchCommand.terrainBoxOf(ProtoMapper.box(subscribe.getWatch()), subscribe.getTerrainRadius());
        return new WatchCommand(subscribe.getSpace(), terrain);
    }

    private @Nullable Failure checkWatch() {
        if (!subscribe.hasWatch()) {
            // Naming neither a space nor a box ends the watch.
            return subscribe.getSpace().isEmpty() ? null : Failures.missing("watch");
        }
        Failure failure = box("watch", subscribe.getWatch());
        if (failure == null && countCubes(subscribe.getWatch(), REGION_SHIFT) > ProtocolLimits.MAX_WATCHED_REGIONS) {
            return Failures.limit(
                    "a watch is limited to " + Failures.formatCount(ProtocolLimits.MAX_WATCHED_REGIONS) + " regions");
        }
        return failure;
    }
}
