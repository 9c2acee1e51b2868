package dev.teem.server.core.command;

import dev.teem.server.core.base.Position;
import org.jspecify.annotations.Nullable;

/**
 * A host command that makes a creature walk to a point or follow an entity. With neither, the creature resumes its own
 * behavior.
 */
public record Steer(long id, @Nullable Position to, long follow) implements Command {
    @Override
    public boolean prepare(Errand errand) {
        return errand.needEntity(id) && errand.needEntity(follow);
    }

    @Override
    public Verdict run(Errand errand) throws Refused {
        var creature = errand.livingCreature(id);
        var minds = errand.partsOf(creature).minds();
        errand.charge(Costs.ENTITY);
        errand.context.steered().add(errand.session, creature.space());
        if (to != null) {
            minds.steerTo(errand.abroad(creature), to, errand.session);
        } else if (follow != 0) {
            var leader = errand.entity(follow);
            if (leader == creature || !leader.space().equals(creature.space())) {
                throw new Refused("The " + creature + " can follow only another entity of its own space.");
            }
            minds.steerAfter(errand.abroad(creature), leader, errand.session);
        } else {
            minds.stopSteering(creature);
        }
        return Result.DONE;
    }
}
