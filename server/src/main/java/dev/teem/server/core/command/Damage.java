package dev.teem.server.core.command;

import dev.teem.server.core.combat.Combat;

/**
 * A host command that damages a player or a creature at any distance. A negative amount heals.
 *
 * @param attacker the attacking entity's id, or 0 for none
 */
public record Damage(long id, int amount, long attacker) implements Command {
    @Override
    public boolean prepare(Errand errand) {
        return errand.needEntity(id) && errand.needEntity(attacker);
    }

    @Override
    public Verdict run(Errand errand) throws Refused {
        var victim = errand.living(id);
        var space = errand.spaces.of(victim);
        var combat = space.parts().combat();
        if (amount <= 0) {
            errand.willChange(victim);
            space.parts().vitals().heal(victim, -(long) amount);
            return Result.DONE;
        }
        errand.abroad(victim);
        if (attacker != 0 && combat.isProtected(errand.entity(attacker), victim)) {
            throw new Refused(Combat.protection());
        }
        if (victim.isSaved() || Combat.wouldKill(victim, amount)) {
            errand.willSave();
        }
        errand.charge(Costs.ENTITY);
        space.lifecycle().noteHit(combat.strike(victim, amount, attacker));
        return Result.DONE;
    }
}
