package dev.teem.server.core.population.cap;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Category;
import dev.teem.content.SpaceDefinition;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.ContentHolder;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityLimit;
import dev.teem.server.core.entity.SpawnPolicy;
import dev.teem.server.core.population.search.Rejection;
import dev.teem.server.core.population.search.RejectionDetail;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Counts one space's living and queued creatures against its caps, the limits on their number. Ambient creatures (the
 * unsaved background population) and encounter creatures (those of directors' waves) have separate caps. The counts are
 * updated as creatures come and go, and are never recomputed.
 */
public final class PopulationCounters {
    private final Clock clock;
    private final ContentHolder contentHolder;
    private final EntityLimit limit;
    private final AmbientQuotaBalancer ambientQuotas;
    private final Object2IntOpenHashMap<String> byCategory = new Object2IntOpenHashMap<>(2);
    private final Object2IntOpenHashMap<SpawnPolicy> living = new Object2IntOpenHashMap<>(4);
    private final Long2ObjectOpenHashMap<SpawnOrigin> origins = new Long2ObjectOpenHashMap<>(2);
    private SpaceDefinition.Population caps = SpaceDefinition.Population.DEFAULT;
    private int ambient;
    private int encounter;

    public PopulationCounters(
            Clock clock, ContentHolder contentHolder, EntityLimit limit, AmbientQuotaBalancer ambientQuotas) {
        this.clock = clock;
        this.contentHolder = contentHolder;
        this.limit = limit;
        this.ambientQuotas = ambientQuotas;
    }

    public void setCaps(SpaceDefinition.Population caps) {
        this.caps = caps;
        limit.setLimit(caps.entityLimit());
    }

    public SpaceDefinition.Population caps() {
        return caps;
    }

    /**
     * Returns the cap that prevents one more creature, or null if there is room. An ambient creature also needs a
     * player whose ambient quota has room.
     */
    public @Nullable RejectionDetail blockingCap(
            SpawnPolicy policy, Category category, @Nullable PlayerAmbientQuota ambientQuota) {
        if (limit.available() == 0) {
            return RejectionDetail.of(Rejection.ENTITY_LIMIT);
        } else if (policy == SpawnPolicy.ENCOUNTER && encounter >= caps.encounterCeiling()) {
            return RejectionDetail.of(Rejection.ENCOUNTER_CEILING);
        } else if (policy != SpawnPolicy.AMBIENT) {
            return null;
        }
        long categoryRoom = (long) category.cap() - byCategory.getInt(category.name());
        long ambientRoom = (long) caps.ambientCap() - ambient;
        if (categoryRoom <= 0) {
            return new RejectionDetail(Rejection.CATEGORY_CAP, category.name());
        } else if (ambientRoom <= 0) {
            return RejectionDetail.of(Rejection.AMBIENT_CAP);
        } else if (ambientQuota == null) {
            return new RejectionDetail(Rejection.PER_PLAYER, category.name());
        } else if (ambientQuotas.mustYield(ambientQuota, category.name(), categoryRoom)
                || ambientQuotas.mustYield(ambientQuota, null, ambientRoom)) {
            return new RejectionDetail(Rejection.FAIR_SHARE, category.name());
        }
        return null;
    }

    /** Reserves room under every cap for a spawn that is about to be queued. */
    public void reserve(CapTicket ticket) {
        limit.reserve();
        requireNonNull(ticket.quota).queued++;
        count(ticket, 1);
    }

    /** Frees the room of a queued spawn that will not happen. */
    public void cancel(CapTicket ticket) {
        limit.release();
        requireNonNull(ticket.quota).queued--;
        count(ticket, -1);
    }

    /**
     * Transfers a queued spawn's reservation to the new creature. The reservation under the entity limit passes to the
     * deferred creation of the entity.
     */
    public SpawnOrigin transferToCreature(CapTicket ticket, Entity creature) {
        requireNonNull(ticket.quota).queued--;
        return link(ticket, creature);
    }

    /** Counts a saved creature against its spawner again. */
    public void relink(CapTicket ticket, Entity creature) {
        count(ticket, 1);
        link(ticket, creature);
    }

    private SpawnOrigin link(CapTicket ticket, Entity creature) {
        var origin = new SpawnOrigin(creature, ticket, clock.now());
        origins.put(creature.id(), origin);
        requireNonNull(ticket.quota).living.add(origin);
        return origin;
    }

    /** Frees a creature's room under the caps. Returns its spawn origin, or null if it had none. */
    public @Nullable SpawnOrigin release(Entity creature) {
        var origin = origins.remove(creature.id());
        if (origin != null) {
            origin.ended = true;
            count(origin.ticket, -1);
            if (origin.ticket.quota != null) {
                origin.ticket.quota.living.remove(origin);
            }
        }
        return origin;
    }

    /** Counts an ambient creature against another player, or against none. */
    public void reassignToPlayer(SpawnOrigin origin, @Nullable PlayerAmbientQuota ambientQuota) {
        var ticket = origin.ticket;
        countAgainstPlayer(ticket, -1);
        ticket.ambientQuota = ambientQuota;
        countAgainstPlayer(ticket, 1);
    }

    private void count(CapTicket ticket, int delta) {
        if (ticket.policy == SpawnPolicy.AMBIENT) {
            ambient += delta;
            byCategory.addTo(ticket.category, delta);
            countAgainstPlayer(ticket, delta);
        } else if (ticket.policy == SpawnPolicy.ENCOUNTER) {
            encounter += delta;
        }
        if (ticket.point != null && ticket.quota != null) {
            if (delta > 0) {
                ticket.quota.takenPoints.add(ticket.point);
            } else {
                ticket.quota.takenPoints.remove(ticket.point);
            }
        }
    }

    private void countAgainstPlayer(CapTicket ticket, int delta) {
        if (ticket.ambientQuota != null) {
            ticket.ambientQuota.add(ticket.category, delta);
            ambientQuotas.dropIfUnused(ticket.ambientQuota);
        }
    }

    /**
     * Returns whether any count that includes this ambient or encounter creature is above its cap, as can happen after
     * a content reload.
     */
    public boolean isExcess(SpawnOrigin origin, Category category) {
        origin.mayBeExcess = origin.mayBeExcess && isOverAnyCap(origin.ticket, category);
        return origin.mayBeExcess;
    }

    private boolean isOverAnyCap(CapTicket ticket, Category category) {
        if (ticket.quota != null
                && ticket.quota.source.aliveSharingMax(ticket.quota) > ticket.quota.source.maxAlive()) {
            return true;
        } else if (ticket.policy == SpawnPolicy.ENCOUNTER) {
            return encounter > caps.encounterCeiling();
        }
        return ambient > caps.ambientCap()
                || byCategory.getInt(ticket.category) > category.cap()
                || (ticket.ambientQuota != null && ticket.ambientQuota.count(ticket.category) > category.perPlayer());
    }

    public void countLiving(SpawnPolicy policy, int delta) {
        living.addTo(policy, delta);
    }

    /** Returns how many living creatures have a spawn policy, including those inside containers. */
    public int living(SpawnPolicy policy) {
        return living.getInt(policy);
    }

    public @Nullable SpawnOrigin originOf(Entity creature) {
        return originOf(creature.id());
    }

    /** Returns the origin of the living creature with this id, or null if no spawner or director counts such a creature. */
    public @Nullable SpawnOrigin originOf(long id) {
        return origins.get(id);
    }

    /**
     * Returns the use of every cap except the spawners' {@code max_alive}. For {@code per_player} it is the largest
     * count of any player.
     */
    public List<CapUse> capUses() {
        var uses = new ArrayList<CapUse>();
        uses.add(new CapUse(Cap.AMBIENT_CAP, "", ambient, caps.ambientCap()));
        uses.add(new CapUse(Cap.ENCOUNTER_CEILING, "", encounter, caps.encounterCeiling()));
        uses.add(new CapUse(Cap.ENTITY_LIMIT, "", limit.taken(), limit.limit()));
        contentHolder.content().categories().forEach((name, category) -> {
            uses.add(new CapUse(Cap.CATEGORY, name, byCategory.getInt(name), category.cap()));
            uses.add(new CapUse(Cap.PER_PLAYER, name, ambientQuotas.largest(name), category.perPlayer()));
        });
        return uses;
    }
}
