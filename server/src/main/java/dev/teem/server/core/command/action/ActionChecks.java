package dev.teem.server.core.command.action;

import dev.teem.server.core.combat.Reach;
import dev.teem.server.core.command.RefusalException;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.player.OnlinePlayer;

/** The checks that several player actions share. Each returns an entity, or throws a refusal. */
final class ActionChecks {
    private ActionChecks() {}

    static Entity requireLivingAvatar(OnlinePlayer onlinePlayer) throws RefusalException {
        if (!onlinePlayer.avatar().isAlive()) {
            throw new RefusalException("The player is dead.");
        }
        return onlinePlayer.avatar();
    }

    /**
     * Returns an entity of the player's space. Any other id gets the same refusal, so the player learns nothing about
     * it.
     */
    static Entity requireEntityInSpace(OnlinePlayer onlinePlayer, long id) throws RefusalException {
        var entity = onlinePlayer.space().systems().entities().find(id);
        if (entity == null || !entity.isInWorld() || entity.isLeaving()) {
            throw RefusalException.notFound("There is no entity " + Long.toUnsignedString(id) + " here.");
        }
        return entity;
    }

    static Entity requireEntityInReach(OnlinePlayer onlinePlayer, long id) throws RefusalException {
        var entity = requireEntityInSpace(onlinePlayer, id);
        if (!onlinePlayer.space().systems().reach().reaches(requireLivingAvatar(onlinePlayer), entity)) {
            throw new RefusalException(Reach.tooFar(onlinePlayer.avatar(), entity));
        }
        return entity;
    }
}
