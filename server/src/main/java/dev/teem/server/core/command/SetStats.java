package dev.teem.server.core.command;

import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.entity.StatOverrides;

/** A host command that overrides stats, such as speed or damage, of a player or a creature. */
public record SetStats(long id, StatOverrides stats) implements Command {
    /** The limits on speed and reach bound the work of checking a move or an attack. */
    private static final int FASTEST = 1000;

    private static final int LONGEST_REACH = 256;

    @Override
    public boolean prepare(Errand errand) {
        return errand.needEntity(id);
    }

    @Override
    public Verdict run(Errand errand) throws Refused {
        var entity = errand.living(id);
        var after = stats.over(entity.stats());
        if (stats.speed() != null && !(after.speed() >= 0 && after.speed() <= FASTEST)) {
            throw new Refused(Refusal.limit("A speed is from 0 to " + FASTEST + " blocks a second."));
        } else if (stats.reach() != null && !(after.reach() >= 0 && after.reach() <= LONGEST_REACH)) {
            throw new Refused(Refusal.limit("A reach is from 0 to " + LONGEST_REACH + " blocks."));
        } else if (after.maxHealth() < 0
                || after.damage() < 0
                || after.armor() < 0
                || after.attackCooldownTicks() < 0) {
            throw new Refused(Refusal.limit("A stat is at most " + Integer.MAX_VALUE + "."));
        } else if (after.maxHealth() == 0) {
            throw new Refused("max_health is at least 1.");
        }
        errand.willChange(entity);
        errand.charge(Costs.ENTITY);
        var parts = errand.partsOf(entity);
        parts.vitals().override(entity, stats);
        if (entity.isCreature() && entity.isAbroad()) {
            parts.navigator().retime(entity);
            if (!parts.navigator().isWalking(entity)) {
                parts.navigator().settle(entity);
            }
            parts.minds().rouse(entity);
        }
        return Result.DONE;
    }
}
