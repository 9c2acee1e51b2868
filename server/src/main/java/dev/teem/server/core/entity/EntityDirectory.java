package dev.teem.server.core.entity;

import dev.teem.server.core.base.Invariant;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import org.jspecify.annotations.Nullable;

/** Finds an entity of any loaded space by its id. */
public final class EntityDirectory {
    private final Long2ObjectOpenHashMap<Entity> byId = new Long2ObjectOpenHashMap<>();

    public @Nullable Entity find(long id) {
        return byId.get(id);
    }

    public int size() {
        return byId.size();
    }

    void add(Entity entity) {
        Invariant.check(byId.put(entity.id(), entity) == null, "two entities have one id");
    }

    void remove(Entity entity) {
        byId.remove(entity.id());
    }
}
