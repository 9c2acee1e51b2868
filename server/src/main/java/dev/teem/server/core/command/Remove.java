package dev.teem.server.core.command;

import dev.teem.server.core.entity.Departure;

/**
 * A host command that removes a creature or a drop from the world. The creature's spawner may replace it without a
 * respawn delay.
 */
public record Remove(long id) implements Command {
    @Override
    public boolean prepare(Errand errand) {
        return errand.needEntity(id);
    }

    @Override
    public Verdict run(Errand errand) throws Refused {
        var entity = errand.entity(id);
        if (entity.isPlayer()) {
            throw new Refused("A player cannot be removed; the console can kick one.");
        }
        errand.willChange(entity);
        errand.charge(Costs.ENTITY);
        errand.spaces.of(entity).lifecycle().remove(entity, Departure.REMOVED);
        return Result.DONE;
    }
}
