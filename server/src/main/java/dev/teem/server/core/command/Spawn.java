package dev.teem.server.core.command;

import dev.teem.content.Spelling;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.base.Size;
import dev.teem.server.core.entity.Appearance;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Home;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.entity.Tenure;
import dev.teem.server.core.inventory.Drops;
import dev.teem.server.core.space.Space;
import java.util.stream.Stream;

/**
 * A host command that spawns a creature or, if {@code item} is set, a drop.
 *
 * @param count the number of items in the drop; 0 means 1
 */
public record Spawn(
        String space,
        String archetype,
        String item,
        int count,
        Position at,
        boolean saved,
        boolean onlyIfHidden,
        long owner)
        implements Command {

    /** Returns a command that spawns an unsaved creature without an owner. */
    public static Spawn creature(String space, String archetype, Position at) {
        return new Spawn(space, archetype, "", 0, at, false, false, 0);
    }

    @Override
    public boolean prepare(Errand errand) {
        return errand.needSpace(space);
    }

    @Override
    public Verdict run(Errand errand) throws Refused {
        if (archetype.isEmpty() == item.isEmpty()) {
            throw new Refused("A Spawn takes either an archetype or an item.");
        }
        var where = errand.space(space);
        errand.charge(Costs.ENTITY + (onlyIfHidden ? Costs.WITNESSES : 0));
        return Result.made((item.isEmpty() ? placeCreature(errand, where) : placeDrop(errand, where)).id());
    }

    private Entity placeCreature(Errand errand, Space where) throws Refused {
        var definition = errand.content().archetypes().get(archetype);
        if (definition == null) {
            errand.charge(Costs.SUGGESTION);
            throw Refused.notFound(Spelling.unknownSentence(
                    "archetype", archetype, errand.content().archetypes().keySet()));
        } else if (count > 1) {
            throw new Refused("`count` is for drops: spawn creatures one by one.");
        }
        var keeper = owner == 0 ? null : errand.ownerIn(where, owner);
        if (keeper == null) {
            errand.needRoom(where);
        } else {
            errand.needIds();
        }
        needHidden(where, Entity.sizeOf(definition));
        errand.takeMemory(HostMemory.ENTITY_BYTES);
        if (saved) {
            errand.willSave();
        }
        var tenure = saved ? Tenure.PERSISTENT : Tenure.PLACED;
        var creature = Entity.creature(
                errand.commons.ids().next(), definition, "", tenure, Path.standing(at, errand.now(), 0, 0));
        where.parts().vitals().quicken(creature);
        if (keeper == null) {
            creature.setHome(new Home(at.cell(), Home.NO_LEASH));
            where.lifecycle().add(creature, Appearance.PLACED);
        } else {
            errand.players.bodies().addPet(keeper, creature, Appearance.PLACED);
        }
        errand.commons.ecology().countSpawn(tenure);
        return creature;
    }

    private Entity placeDrop(Errand errand, Space where) throws Refused {
        if (saved || owner != 0) {
            throw new Refused("A drop cannot be `saved` or have an `owner`.");
        } else if (count < 0) {
            throw new Refused(Refusal.limit("A drop's count is at most " + Integer.MAX_VALUE + "."));
        }
        errand.needRoom(where);
        needHidden(where, Size.DROP);
        errand.takeMemory(HostMemory.ENTITY_BYTES);
        int lifetime = errand.commons.clock().seconds(Drops.DEFAULT_LIFETIME_SECONDS);
        var drop = where.parts().drops().make(item, Math.max(1, count), at, lifetime);
        where.lifecycle().add(drop, Appearance.PLACED);
        return drop;
    }

    private void needHidden(Space where, Size size) throws Refused {
        var witnesses = where.parts().population().witnesses();
        if (onlyIfHidden && firstPlaces(where, size).anyMatch(place -> witnesses.wouldSee(size, place))) {
            throw new Refused("A player would see it.");
        }
    }

    /**
     * Returns the positions where the entity may first be seen: the requested one, the one it is lifted to out of solid
     * blocks, and the one where it lands.
     */
    private Stream<Position> firstPlaces(Space where, Size size) {
        var terrain = where.parts().terrain();
        if (!terrain.isResident(size.cellsAt(at))) {
            return Stream.of(at);
        }
        var footing = where.parts().footing();
        var lifted = footing.roomAbove(size, at);
        return Stream.of(at, lifted, footing.landing(size, lifted)).distinct();
    }
}
