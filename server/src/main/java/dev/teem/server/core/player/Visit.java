package dev.teem.server.core.player;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Box;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.terrain.TerrainStreams;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A player's time online. It outlasts travel, and a second connection takes it over. */
public final class Visit {
    private final Player player;
    final Stride stride;
    final TerrainStreams.Stream terrainStream;
    long session;
    Space space;
    Entity body;
    Warp warp;
    int viewSeq;
    int radius;
    int terrainRadius;

    /** The last tick on which a subscription was applied. Further ones in that tick are applied together. */
    long subscribedTick = -1;

    /** The last tick on which the ground around the player was requested. */
    long groundRequestedTick = -1;

    /** The journey or revival that waits for a space or its terrain. */
    @Nullable
    Passage passage;

    Visit(Player player, long session, Space space, Entity body, Stride stride, TerrainStreams.Stream terrainStream) {
        this.terrainStream = terrainStream;
        this.player = player;
        this.session = session;
        this.space = space;
        this.body = body;
        this.stride = stride;
        this.warp = new Warp(0, space.name(), body.path().from(), Warp.Cause.JOINED);
    }

    public Player player() {
        return player;
    }

    public long session() {
        return session;
    }

    public Space space() {
        return space;
    }

    /** A new entity, with the same id, in each space. */
    public Entity body() {
        return body;
    }

    public Position feet() {
        return body.destination();
    }

    /** The latest. */
    public Warp warp() {
        return warp;
    }

    /** That of the last view that was applied. */
    public int viewSeq() {
        return viewSeq;
    }

    /** The cells of the subscribed regions, or null before the first subscription. */
    public @Nullable Box scope() {
        return requireNonNull(space.parts().interest().find(player.id())).scope();
    }

    /** In chunks each way; 0 for no terrain. */
    public int terrainRadius() {
        return terrainRadius;
    }

    /** Returns a live view of the player's living pets, which are always in their owner's space. */
    public Set<Entity> pets() {
        return space.lifecycle().petsOf(player.id());
    }

    /** Reads what a view will need, for a {@code Lookahead}. The number means nothing. */
    public long glance() {
        var parts = space.parts();
        var subscriber = requireNonNull(parts.interest().find(body.id()));
        return body.glance()
                + warp.id()
                + body.stats().maxHealth()
                + (stride.isInTheAir() ? 1 : 0)
                + subscriber.feet().x()
                + (parts.sight().gazeOf(body.id()) == null ? 0 : 1);
    }

    boolean isOver() {
        return player.visit != this;
    }
}
