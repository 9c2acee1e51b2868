package dev.teem.server.core.command;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Appearance;
import dev.teem.server.core.entity.Departure;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Home;
import dev.teem.server.core.entity.Kind;
import dev.teem.server.core.entity.Likeness;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.entity.Tenure;
import dev.teem.server.core.player.Warp;
import dev.teem.server.core.space.Space;

/**
 * A host command that moves an entity instantly. A creature teleported to another space gets its home at the
 * destination, and no longer counts against its spawner. Its policy becomes {@code placed}, unless it was
 * {@code persistent}.
 *
 * @param space the destination space, or "" for the entity's current space
 */
public record Teleport(long id, String space, Position to) implements Command {
    @Override
    public boolean prepare(Errand errand) {
        boolean spaceKnown = space.isEmpty() || errand.needSpace(space);
        return errand.needEntity(id) && spaceKnown;
    }

    @Override
    public Verdict run(Errand errand) throws Refused {
        var entity = errand.abroad(errand.entity(id));
        if (entity.kind() != Kind.DROP) {
            errand.living(id);
        }
        var from = errand.spaces.of(entity);
        var destination = space.isEmpty() ? from : errand.space(space);
        errand.charge(Costs.ENTITY);
        if (entity.isPlayer()) {
            var visit = errand.online(id);
            errand.willSave();
            errand.charge(Costs.WARP + 2L * Costs.ENTITY * visit.pets().size());
            errand.players.bodies().warp(visit, destination, to, Warp.Cause.TELEPORTED);
        } else if (from.parts().drops().isCarried(entity)) {
            throw new Refused("The " + entity + " is being carried.");
        } else if (destination == from) {
            errand.willChange(entity);
            from.parts().navigator().place(entity, to);
            from.parts().minds().rouse(entity);
        } else {
            carryOver(errand, entity, from, destination);
        }
        return Result.DONE;
    }

    private void carryOver(Errand errand, Entity entity, Space from, Space destination) throws Refused {
        if (!entity.isCreature() || entity.owner() != 0) {
            throw new Refused("The " + entity + " cannot change space: drops stay, and pets go with their owner.");
        }
        errand.needRoom(destination);
        errand.takeMemory(entity.tenure().isBanded() ? HostMemory.ENTITY_BYTES : 0);
        errand.willChange(entity);
        from.parts().minds().interrupt(entity);
        var creature = Likeness.of(entity).toCreature(entity.archetype(), Path.standing(to, errand.now(), 0, 0));
        from.lifecycle().remove(entity, Departure.REMOVED);
        creature.setHome(new Home(to.cell(), Home.NO_LEASH));
        creature.setTenure(entity.isSaved() ? Tenure.PERSISTENT : Tenure.PLACED);
        destination.parts().vitals().refresh(creature);
        destination.lifecycle().add(creature, Appearance.PLACED);
    }
}
