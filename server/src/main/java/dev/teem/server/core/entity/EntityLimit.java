package dev.teem.server.core.entity;

import dev.teem.server.core.base.IdAllocator;
import dev.teem.server.core.base.Invariant;
import dev.teem.server.core.base.Refusal;

/**
 * Enforces a space's {@code entity_limit}. Room is reserved when a creature or drop is requested, and released when it
 * is removed. Players and their pets do not count.
 */
public final class EntityLimit {
    private final IdAllocator ids;
    private int limit;
    private int taken;

    public EntityLimit(int limit, IdAllocator ids) {
        this.limit = limit;
        this.ids = ids;
    }

    public static boolean counts(Entity entity) {
        return !entity.isPlayer() && entity.owner() == 0;
    }

    /** Returns how many more entities may be requested. The supply of unused ids limits this too. */
    public int available() {
        return (int) Math.max(0, Math.min(limit - taken, ids.spare()));
    }

    public void reserve() {
        taken++;
    }

    public void release() {
        Invariant.check(--taken >= 0, "room under the entity limit was released twice");
    }

    public int taken() {
        return taken;
    }

    public int limit() {
        return limit;
    }

    public void setLimit(int limit) {
        this.limit = limit;
    }

    public Refusal refusal() {
        return taken >= limit
                ? Refusal.refused("The space is at its entity_limit of " + limit + ".")
                : IdAllocator.exhaustedRefusal();
    }
}
