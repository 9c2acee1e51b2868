package dev.teem.server.core.player;

import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.ContentHolder;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.sight.ViewDirection;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Applies the {@code View} messages in which clients report their position and view direction. A player who breaks the
 * movement rules is warped back.
 */
public final class MovementHandler {
    /** The terrain around a player is requested again when the player enters another square of this many blocks. */
    private static final int TERRAIN_REQUEST_BLOCKS = 16;

    private final Clock clock;
    private final ContentHolder contentHolder;
    private final AvatarManager avatars;
    private final Set<OnlinePlayer> airborne = new LinkedHashSet<>();

    public MovementHandler(Clock clock, ContentHolder contentHolder, AvatarManager avatars) {
        this.clock = clock;
        this.contentHolder = contentHolder;
        this.avatars = avatars;
    }

    /**
     * Applies one {@code View}, and returns a refusal if the move is not allowed. A view sent before the client saw the
     * latest warp is ignored. A dead player may look around but stays in place.
     */
    public @Nullable Refusal applyView(
            OnlinePlayer onlinePlayer, int seq, int warpId, Position claimed, ViewDirection direction) {
        if (warpId != onlinePlayer.warp.id()) {
            return null;
        }
        var systems = onlinePlayer.space.systems();
        var from = onlinePlayer.feet();
        var to = onlinePlayer.avatar.isAlive() ? claimed : from;
        if (onlinePlayer.avatar.isAlive()
                && !onlinePlayer.movementValidator.tryMove(
                        from,
                        to,
                        limitsOf(onlinePlayer),
                        systems.terrainQueries().loader(),
                        systems.collision())) {
            avatars.warp(onlinePlayer, onlinePlayer.space, from, Warp.Cause.CORRECTED);
            return Refusal.refused("The move is too fast or passes through a solid block.");
        }
        onlinePlayer.viewSeq = seq;
        var path = onlinePlayer.avatar.path();
        if (!to.equals(from) || direction.yaw() != path.yaw() || direction.pitch() != path.pitch()) {
            systems.entities()
                    .move(onlinePlayer.avatar, Path.standing(to, clock.now(), direction.yaw(), direction.pitch()));
            systems.interest().onPlayerMoved(onlinePlayer.avatar, to);
        }
        systems.sight().updateView(onlinePlayer.avatar.id(), to, direction);
        if (entersNewSquare(from, to)) {
            avatars.requestTerrain(onlinePlayer);
        }
        trackIfAirborne(onlinePlayer);
        return null;
    }

    private MovementValidator.Limits limitsOf(OnlinePlayer onlinePlayer) {
        var slowdowns = onlinePlayer.space.systems().healthSystem().slowdowns();
        return new MovementValidator.Limits(
                slowdowns.allowedSpeedOf(onlinePlayer.avatar),
                onlinePlayer.avatar.stats().fly(),
                contentHolder.players().lagAllowanceTicks());
    }

    private static boolean entersNewSquare(Position from, Position to) {
        return Math.floorDiv(from.cellX(), TERRAIN_REQUEST_BLOCKS) != Math.floorDiv(to.cellX(), TERRAIN_REQUEST_BLOCKS)
                || Math.floorDiv(from.cellZ(), TERRAIN_REQUEST_BLOCKS)
                        != Math.floorDiv(to.cellZ(), TERRAIN_REQUEST_BLOCKS);
    }

    void trackIfAirborne(OnlinePlayer onlinePlayer) {
        if (onlinePlayer.movementValidator.isAirborne()) {
            airborne.add(onlinePlayer);
        }
    }

    /** Warps players who have hovered for too long back to the ground, whether or not they are still sending views. */
    void correctHovering() {
        airborne.removeIf(onlinePlayer -> {
            if (!onlinePlayer.hasLeft()
                    && onlinePlayer.movementValidator.hasHoveredTooLong(
                            contentHolder.players().lagAllowanceTicks())
                    && !onlinePlayer.avatar.stats().fly()) {
                var foothold = onlinePlayer.movementValidator.lastGroundedPosition();
                var collision = onlinePlayer.space.systems().collision();
                var ground = collision.isSupported(BodySize.PLAYER, foothold)
                        ? foothold
                        : collision.fallDestination(BodySize.PLAYER, foothold);
                onlinePlayer.movementValidator.resetTo(ground);
                avatars.warp(onlinePlayer, onlinePlayer.space, ground, Warp.Cause.CORRECTED);
            }
            return onlinePlayer.hasLeft() || !onlinePlayer.movementValidator.isAirborne();
        });
    }
}
