package dev.teem.server.core.entity;

import dev.teem.server.core.base.Position;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Queues the entity creations, exits from buildings or carriers, and removals that systems request during a tick. They
 * are applied at the end of the tick, in request order, so that those systems all see the same set of entities.
 */
public final class DeferredEntityChanges {
    /** One deferred change. */
    public sealed interface Request {}

    /** Adds an entity, for which room under the space's entity limit is already reserved. */
    public record Create(Entity entity, AppearCause cause) implements Request {}

    /** Brings a creature out of a building or a carrier. */
    public record Release(Entity creature, Position at) implements Request {}

    /** Takes an entity out of the space. */
    public record Remove(Entity entity, VanishCause cause) implements Request {}

    private final ArrayDeque<Request> requests = new ArrayDeque<>(1);

    public void create(Entity entity, AppearCause cause) {
        requests.add(new Create(entity, cause));
    }

    public void release(Entity creature, Position at) {
        requests.add(new Release(creature, at));
    }

    public void remove(Entity entity, VanishCause cause) {
        if (!entity.leaving) {
            entity.leaving = true;
            requests.add(new Remove(entity, cause));
        }
    }

    public @Nullable Request poll() {
        return requests.poll();
    }
}
