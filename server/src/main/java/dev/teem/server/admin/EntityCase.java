package dev.teem.server.admin;

import dev.teem.server.auth.Names;
import dev.teem.server.core.World;
import dev.teem.server.core.base.Article;
import dev.teem.server.core.base.Trace;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Kind;
import dev.teem.server.core.space.Space;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Explains a creature, player or drop for the console's {@code why} and {@code trace} commands. An entity's trace holds
 * the decisions about its claims (its reservations of targets such as drops and beds).
 */
final class EntityCase implements Case {
    private final Entity entity;
    private final Space space;
    private final long now;

    EntityCase(World world, long id) {
        entity = entityOf(world, id);
        space = Clerk.spaceOf(world, entity.space());
        now = world.tick();
    }

    static Entity entityOf(World world, long id) {
        var entity = world.commons().directory().find(id);
        if (entity == null) {
            throw Clerk.wrong("There is no entity " + id + " in a loaded space.");
        }
        return entity;
    }

    @Override
    public String kind() {
        return Words.of(entity.kind());
    }

    @Override
    public String why() {
        String place = entity.isInside()
                ? "inside " + shelter()
                : "at " + entity.positionAt(now).cell() + " in " + space.name();
        if (entity.kind() == Kind.DROP) {
            return "a drop of " + entity.count() + " " + entity.type() + " " + place;
        } else if (entity.isPlayer()) {
            return "the " + (entity.isAlive() ? "" : "dead ") + "player " + Names.quoted(entity.name()) + " " + place;
        } else if (!entity.isAlive()) {
            return "the corpse of " + Article.indefinite(entity.type()) + " " + place;
        }
        String maker = maker();
        return entity.type() + " " + place + ": " + entity.activity() + " (behavior "
                + space.parts().minds().describe(entity)
                + "; " + Words.of(entity.tenure()) + (maker.isEmpty() ? "" : ", made by " + maker)
                + (entity.owner() == 0 ? "" : ", pet of " + entity.owner()) + ")";
    }

    private String shelter() {
        var stay = space.parts().lodgings().stayOf(entity);
        if (stay == null) {
            return "something that is gone";
        }
        String source = stay.building().isEmpty() ? "the carrier " + stay.carrier() : space.keyOf(stay.building());
        return source
                + (stay.isPatient() ? " as a patient" : "")
                + (stay.hold() ? " on hold" : " until tick " + stay.deadlineTick());
    }

    /** Returns the key of the spawner or director that the entity is linked to, or "" if there is none. */
    private String maker() {
        var origin = space.parts().population().census().originOf(entity);
        var breeder = origin == null ? null : origin.breeder();
        return breeder == null ? "" : space.keyOf(breeder.name());
    }

    @Override
    public void addDetails(Report report) {
        var claims = space.parts().reservations().heldBy(entity.id()).stream().limit(Report.MOST_ROWS);
        report.put("type", entity.type())
                .put("name", entity.name())
                .put("space", space.name())
                .put("at", entity.positionAt(now))
                .put("health", entity.health())
                .put("claims", claims.map(claim -> claim.key().toString()).toList());
        if (entity.isCreature()) {
            var home = entity.home();
            String residence = space.parts().buildings().residenceOf(entity);
            report.put("policy", Words.of(entity.tenure()))
                    .put("behavior", space.parts().minds().describe(entity))
                    .put("activity", entity.activity())
                    .put("origin", origin())
                    .put(
                            "home",
                            home == null
                                    ? null
                                    : new Report().put("cell", home.cell()).limit("leash", home.leash()))
                    .put("residence", residence.isEmpty() ? null : space.keyOf(residence));
        }
    }

    /**
     * Describes how the creature was spawned. Returns null unless a spawner or director has spawned it since its space
     * was loaded.
     */
    @Nullable
    Report origin() {
        var origin = space.parts().population().census().originOf(entity);
        if (origin == null || origin.isRestored()) {
            return null;
        }
        return new Report()
                .put("made_by", maker())
                .put("tick", origin.bornTick())
                .put("rule", origin.rule())
                .put("category", origin.category())
                .put("counts_against", origin.player() == 0 ? null : Long.valueOf(origin.player()));
    }

    @Override
    public List<Trace.Entry> decisions() {
        var trace = space.parts().reservations().traceOf(entity.id());
        return trace == null ? List.of() : trace.entries();
    }
}
