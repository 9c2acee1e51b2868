package dev.teem.server.core.population;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Category;
import dev.teem.content.SpaceDefinition;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Rulebook;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityLimit;
import dev.teem.server.core.entity.Tenure;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The counts of one space against its caps. They change when a creature does, and are never recounted. */
public final class Census {
    private final Clock clock;
    private final Rulebook rulebook;
    private final EntityLimit limit;
    private final Shares shares;
    private final Object2IntOpenHashMap<String> byCategory = new Object2IntOpenHashMap<>(2);
    private final Object2IntOpenHashMap<Tenure> living = new Object2IntOpenHashMap<>(4);
    private final Long2ObjectOpenHashMap<Origin> origins = new Long2ObjectOpenHashMap<>(2);
    private SpaceDefinition.Population caps = SpaceDefinition.Population.DEFAULT;
    private int ambient;
    private int encounter;

    Census(Clock clock, Rulebook rulebook, EntityLimit limit, Shares shares) {
        this.clock = clock;
        this.rulebook = rulebook;
        this.limit = limit;
        this.shares = shares;
    }

    void setCaps(SpaceDefinition.Population caps) {
        this.caps = caps;
        limit.setLimit(caps.entityLimit());
    }

    SpaceDefinition.Population caps() {
        return caps;
    }

    /** The cap in the way of one more creature, or null. An ambient one needs a share with room. */
    @Nullable
    Reason capAgainst(Tenure tenure, Category category, @Nullable Share share) {
        if (limit.room() == 0) {
            return Reason.of(Rejection.ENTITY_LIMIT);
        } else if (tenure == Tenure.ENCOUNTER && encounter >= caps.encounterCeiling()) {
            return Reason.of(Rejection.ENCOUNTER_CEILING);
        } else if (tenure != Tenure.AMBIENT) {
            return null;
        }
        long categoryRoom = (long) category.cap() - byCategory.getInt(category.name());
        long ambientRoom = (long) caps.ambientCap() - ambient;
        if (categoryRoom <= 0) {
            return new Reason(Rejection.CATEGORY_CAP, category.name());
        } else if (ambientRoom <= 0) {
            return Reason.of(Rejection.AMBIENT_CAP);
        } else if (share == null) {
            return new Reason(Rejection.PER_PLAYER, category.name());
        } else if (shares.mustYield(share, category.name(), categoryRoom)
                || shares.mustYield(share, null, ambientRoom)) {
            return new Reason(Rejection.FAIR_SHARE, category.name());
        }
        return null;
    }

    /** Takes the places of a spawn that is about to be queued. */
    void reserve(Ticket ticket) {
        limit.take();
        requireNonNull(ticket.lot).queued++;
        count(ticket, 1);
    }

    void cancel(Ticket ticket) {
        limit.giveBack();
        requireNonNull(ticket.lot).queued--;
        count(ticket, -1);
    }

    /** Passes a queued spawn's places to its creature. The flush takes over the one under the entity limit. */
    Origin fulfil(Ticket ticket, Entity creature) {
        requireNonNull(ticket.lot).queued--;
        return link(ticket, creature);
    }

    /** Counts a saved creature against its spawner again. */
    void relink(Ticket ticket, Entity creature) {
        count(ticket, 1);
        link(ticket, creature);
    }

    private Origin link(Ticket ticket, Entity creature) {
        var origin = new Origin(creature, ticket, clock.now());
        origins.put(creature.id(), origin);
        requireNonNull(ticket.lot).living.add(origin);
        return origin;
    }

    /** Frees a creature's places, and gives its origin if it still had one. */
    @Nullable
    Origin release(Entity creature) {
        var origin = origins.remove(creature.id());
        if (origin != null) {
            origin.ended = true;
            count(origin.ticket, -1);
            if (origin.ticket.lot != null) {
                origin.ticket.lot.living.remove(origin);
            }
        }
        return origin;
    }

    void moveTo(Ticket ticket, @Nullable Share share) {
        countAgainstPlayer(ticket, -1);
        ticket.share = share;
        countAgainstPlayer(ticket, 1);
    }

    private void count(Ticket ticket, int delta) {
        if (ticket.tenure == Tenure.AMBIENT) {
            ambient += delta;
            byCategory.addTo(ticket.category, delta);
            countAgainstPlayer(ticket, delta);
        } else if (ticket.tenure == Tenure.ENCOUNTER) {
            encounter += delta;
        }
        if (ticket.point != null && ticket.lot != null) {
            if (delta > 0) {
                ticket.lot.takenPoints.add(ticket.point);
            } else {
                ticket.lot.takenPoints.remove(ticket.point);
            }
        }
    }

    private void countAgainstPlayer(Ticket ticket, int delta) {
        if (ticket.share != null) {
            ticket.share.add(ticket.category, delta);
            shares.dropIfUnused(ticket.share);
        }
    }

    /** Whether any count that a banded creature is part of stands above its cap, as it may after a reload. */
    boolean isExcess(Ticket ticket, Category category) {
        if (ticket.lot != null && ticket.lot.breeder.livingInRoomOf(ticket.lot) > ticket.lot.breeder.maxAlive()) {
            return true;
        } else if (ticket.tenure == Tenure.ENCOUNTER) {
            return encounter > caps.encounterCeiling();
        }
        return ambient > caps.ambientCap()
                || byCategory.getInt(ticket.category) > category.cap()
                || (ticket.share != null && ticket.share.count(ticket.category) > category.perPlayer());
    }

    void countLiving(Tenure tenure, int delta) {
        living.addTo(tenure, delta);
    }

    /** The living creatures under a policy, those inside included. */
    public int living(Tenure tenure) {
        return living.getInt(tenure);
    }

    public @Nullable Origin originOf(Entity creature) {
        return origins.get(creature.id());
    }

    /** Every count but the spawners'. For {@code per_player} it is the largest of any player. */
    public List<CapUse> uses() {
        var uses = new ArrayList<CapUse>();
        uses.add(new CapUse(Cap.AMBIENT_CAP, "", ambient, caps.ambientCap()));
        uses.add(new CapUse(Cap.ENCOUNTER_CEILING, "", encounter, caps.encounterCeiling()));
        uses.add(new CapUse(Cap.ENTITY_LIMIT, "", limit.taken(), limit.limit()));
        rulebook.content().categories().forEach((name, category) -> {
            uses.add(new CapUse(Cap.CATEGORY, name, byCategory.getInt(name), category.cap()));
            uses.add(new CapUse(Cap.PER_PLAYER, name, shares.largest(name), category.perPlayer()));
        });
        return uses;
    }
}
