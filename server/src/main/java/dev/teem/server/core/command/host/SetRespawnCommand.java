package dev.teem.server.core.command.host;

import static java.util.Objects.requireNonNull;

import dev.teem.content.SpaceDefinition;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.cluster.BatchTarget;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.CommandContext;
import dev.teem.server.core.command.PendingResult;
import dev.teem.server.core.command.RefusalException;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.player.RespawnPoint;
import org.jspecify.annotations.Nullable;

/**
 * A command from a host (the studio's game logic) that sets where a player, online or not, comes back to life.
 *
 * @param space the space of the respawn point, or "" to go back to the player's start
 */
public record SetRespawnCommand(long player, String space, Position at) implements Command {
    @Override
    public boolean prepare(CommandContext context) {
        // A named space always exists, so no other node has to be asked about it.
        boolean spaceKnown = space.isEmpty()
                || context.content().isNamedSpace(space)
                || context.targets().requestSpaceAnywhere(space);
        return context.targets().requestPlayer(player) && spaceKnown;
    }

    @Override
    public @Nullable BatchTarget target() {
        return BatchTarget.ofId(player);
    }

    @Override
    public PendingResult run(CommandContext context) throws RefusalException {
        var found = context.targets().requirePlayer(player);
        var point = space.isEmpty() ? null : requirePoint(context);
        context.beginSavedChange();
        found.setRespawnPoint(point);
        return Result.DONE;
    }

    private RespawnPoint requirePoint(CommandContext context) throws RefusalException {
        if (context.content().isNamedSpace(space)) {
            requireHeightIn(requireNonNull(context.content().spaces().get(space)));
            return new RespawnPoint(space, 0, at);
        }
        var remote = context.targets().findRemoteSpace(space);
        if (remote != null) {
            // Only the other node knows the terrain. If there is no ground at the point, the player revives at their
            // start.
            return new RespawnPoint(space, remote.place().spaceId(), at);
        }
        var instance = context.targets().requireSpace(space);
        requireHeightIn(instance.definition());
        return new RespawnPoint(space, instance.id(), at);
    }

    /** A mesh level may have floors below and above the heights that voxels have. */
    private void requireHeightIn(SpaceDefinition definition) throws RefusalException {
        if (definition.terrain().mesh() == null) {
            CommandContext.requireTerrainHeight(at.cell().y(), at.cell().y());
        }
    }
}
