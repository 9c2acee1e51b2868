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

/**
 * Counts one space's living and queued creatures against its population caps. The counts are updated as creatures come
 * and go, and are never recomputed.
 */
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

    /**
     * Returns the cap that prevents one more creature, or null if there is room. An ambient creature also needs a
     * player whose ambient quota has room.
     */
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

    /** Reserves room under every cap for a spawn that is about to be queued. */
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

    /**
     * Transfers a queued spawn's reservation to the new creature. The reservation under the entity limit passes to the
     * deferred creation of the entity.
     */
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

    /** Frees a creature's room under the caps. Returns its spawn origin, or null if it had none. */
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

    /**
     * Returns whether any count that includes this ambient or encounter creature is above its cap, as can happen after
     * a content reload.
     */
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

    /** Returns how many living creatures have a spawn policy, including those inside containers. */
    public int living(Tenure tenure) {
        return living.getInt(tenure);
    }

    public @Nullable Origin originOf(Entity creature) {
        return origins.get(creature.id());
    }

    /**
     * Returns the use of every cap except the spawners' {@code max_alive}. For {@code per_player} it is the largest
     * count of any player.
     */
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
