package dev.teem.server.core.interest;

import dev.teem.content.Box;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.entity.Entity;
import org.jspecify.annotations.Nullable;

/**
 * A player who is in a space, with their subscription once they have one. The subscription, or scope, is the cube of
 * regions around the player whose entities the client is sent.
 */
public final class Subscriber {
    private final Entity player;
    Position feet;
    int radius;
    long center = Regions.NONE;

    @Nullable
    Box scope;

    Subscriber(Entity player, Position feet) {
        this.player = player;
        this.feet = feet;
    }

    public Entity player() {
        return player;
    }

    public long id() {
        return player.id();
    }

    public Position feet() {
        return feet;
    }

    /**
     * Returns the cells of the subscribed regions, or null if there is no subscription. Each change creates a new box.
     */
    public @Nullable Box scope() {
        return scope;
    }

    public boolean touches(Box cells) {
        return scope != null && scope.intersects(cells);
    }
}
