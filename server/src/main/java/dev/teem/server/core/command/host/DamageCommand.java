package dev.teem.server.core.command.host;

import dev.teem.server.core.combat.Combat;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.CommandContext;
import dev.teem.server.core.command.Costs;
import dev.teem.server.core.command.PendingResult;
import dev.teem.server.core.command.RefusalException;
import dev.teem.server.core.command.Result;

/**
 * A command from a host (the studio's game logic) that damages a player or a creature at any distance. A negative
 * amount heals.
 *
 * @param attacker the attacking entity's id, or 0 for none
 */
public record DamageCommand(long id, int amount, long attacker) implements Command {
    @Override
    public boolean prepare(CommandContext context) {
        return context.targets().requestEntity(id) && context.targets().requestEntity(attacker);
    }

    @Override
    public PendingResult run(CommandContext context) throws RefusalException {
        var victim = context.targets().requireLiving(id);
        var space = context.spaces.of(victim);
        var combat = space.systems().combat();
        if (amount <= 0) {
            context.beginChangeTo(victim);
            space.systems().healthSystem().heal(victim, -(long) amount);
            return Result.DONE;
        }
        context.targets().requireInWorld(victim);
        if (attacker != 0 && combat.isProtected(context.targets().requireEntity(attacker), victim)) {
            throw new RefusalException(Combat.protectionRefusal());
        }
        if (victim.isSaved() || Combat.wouldKill(victim, amount)) {
            context.beginSavedChange();
        }
        context.charge(Costs.ENTITY);
        space.lifecycle().onHit(combat.applyDamage(victim, amount, attacker));
        return Result.DONE;
    }
}
