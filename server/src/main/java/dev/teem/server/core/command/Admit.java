package dev.teem.server.core.command;

import dev.teem.server.core.building.Terms;
import dev.teem.server.core.space.Spaces;

/**
 * A host command that puts a creature into a building or a carrier in the same space.
 *
 * @param building the building's key, or "" to use {@code carrier}
 */
public record Admit(long id, String building, long carrier, Terms terms) implements Command {
    @Override
    public boolean prepare(Errand errand) {
        return errand.needEntity(id) && errand.needEntity(carrier);
    }

    @Override
    public Verdict run(Errand errand) throws Refused {
        var creature = errand.livingCreature(id);
        errand.charge(Costs.ENTITY);
        var space = errand.spaces.of(creature);
        var lodgings = space.parts().lodgings();
        if (building.isEmpty()) {
            var wagon = errand.livingCreature(carrier);
            if (!wagon.space().equals(creature.space())) {
                throw new Refused("The " + wagon + " is in another space.");
            }
            errand.willChange(creature);
            Refused.ifAny(lodgings.admit(creature, wagon, terms));
        } else {
            var house = space.parts().buildings().find(Spaces.nameOfKey(building));
            if (house == null || !space.keyOf(house.name()).equals(building)) {
                throw Refused.notFound("There is no building " + building + " in " + space.name() + ".");
            }
            errand.willChange(creature);
            Refused.ifAny(lodgings.admit(creature, house, terms));
        }
        space.parts().minds().interrupt(creature);
        return Result.DONE;
    }
}
