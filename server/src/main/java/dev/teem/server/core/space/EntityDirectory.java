package dev.teem.server.core.space;

import dev.teem.server.core.base.Invariant;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityStore;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds an entity of any loaded space by its id, for commands that name nothing but the id. Spaces only report to it,
 * through {@link EntityStore.Listener}, so no space can look into another.
 */
final class EntityDirectory implements EntityStore.Listener {
    private final Long2ObjectOpenHashMap<Entity> byId = new Long2ObjectOpenHashMap<>();

    @Nullable
    Entity find(long id) {
        return byId.get(id);
    }

    int size() {
        return byId.size();
    }

    @Override
    public void onAdded(Entity entity) {
        Invariant.check(byId.put(entity.id(), entity) == null, "two entities have one id");
    }

    @Override
    public void onRemoved(Entity entity) {
        byId.remove(entity.id());
    }
}
