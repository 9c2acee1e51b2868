package dev.teem.server.core.entity;

import dev.teem.server.core.base.Position;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * What the middle steps of a tick asked to create, release or remove. It all takes effect at the end of the tick, in the
 * order of asking, so that those steps see one unchanging set of entities.
 */
public final class Flush {
    /** One thing asked for. */
    public sealed interface Request {}

    /** Add an entity whose place under the space's limit is already taken. */
    public record Create(Entity entity, Appearance cause) implements Request {}

    /** Bring a creature out of a building or a carrier. */
    public record Release(Entity creature, Position at) implements Request {}

    /** Take an entity out of the space. */
    public record Remove(Entity entity, Departure cause) implements Request {}

    private final ArrayDeque<Request> requests = new ArrayDeque<>(1);

    public void create(Entity entity, Appearance cause) {
        requests.add(new Create(entity, cause));
    }

    public void release(Entity creature, Position at) {
        requests.add(new Release(creature, at));
    }

    public void remove(Entity entity, Departure cause) {
        if (!entity.leaving) {
            entity.leaving = true;
            requests.add(new Remove(entity, cause));
        }
    }

    public @Nullable Request poll() {
        return requests.poll();
    }

    public boolean isEmpty() {
        return requests.isEmpty();
    }
}
