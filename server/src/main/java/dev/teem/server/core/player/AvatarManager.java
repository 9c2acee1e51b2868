package dev.teem.server.core.player;

import dev.teem.content.Plural;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.base.TickQueue;
import dev.teem.server.core.entity.AppearCause;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.entity.SpawnPolicy;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.Spaces;
import dev.teem.server.core.space.WorldServices;
import dev.teem.server.core.terrain.Chunk;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Adds players' avatars and pets to spaces, moves them between spaces and removes them. It also applies each player's
 * subscription, and keeps the terrain around the avatar loaded.
 */
public final class AvatarManager {
    private static final int NEAR_TERRAIN_BLOCKS = 24;
    private static final int TERRAIN_REFRESH_SECONDS = 5;

    private final WorldServices services;
    private final Clock clock;
    private final Spaces spaces;
    private final TickQueue<OnlinePlayer> terrainRefreshes = new TickQueue<>();

    /**
     * Players who have subscribed, or needed new terrain, more than once in this tick. Only their latest state is
     * applied, in {@link #finishInputs}.
     */
    private Set<OnlinePlayer> deferredUpdates = new LinkedHashSet<>();

    public AvatarManager(WorldServices services, Spaces spaces) {
        this.services = services;
        this.clock = services.clock();
        this.spaces = spaces;
    }

    /**
     * Puts a joining player's avatar into a space. A new player gets the starting pet, and a player who left while dead
     * is restored to full health.
     */
    OnlinePlayer spawnAvatar(Player player, long session, Space space, Position feet) {
        boolean firstTime = player.spaceName.isEmpty();
        var onlinePlayer = addAvatar(player, session, space, feet);
        onEntered(onlinePlayer, Warp.Cause.JOINED);
        var pet = services.contentHolder().players().pet();
        if (firstTime && pet != null) {
            var creature = Entity.creature(services.ids().next(), pet, "", SpawnPolicy.PERSISTENT, standing(feet, 0));
            space.systems().healthSystem().initHealth(creature);
            addPet(onlinePlayer, creature, AppearCause.JOINED);
        }
        return onlinePlayer;
    }

    /** Puts a player who comes from another node into a space, with the subscription that they had there. */
    OnlinePlayer resumeAvatar(Player player, long session, Space space, Position feet, Resume.Handover handover) {
        var onlinePlayer = addAvatar(player, session, space, feet);
        onlinePlayer.warp = Warp.to(handover.warpId(), space, feet, handover.cause());
        onlinePlayer.viewSeq = handover.viewSeq();
        onlinePlayer.radius = handover.radius();
        onlinePlayer.terrainRadius = handover.terrainRadius();
        onEntered(onlinePlayer, handover.cause());
        return onlinePlayer;
    }

    private OnlinePlayer addAvatar(Player player, long session, Space space, Position feet) {
        if (player.movementValidator == null) {
            player.movementValidator = new MovementValidator(clock, feet);
        } else if (space.name().equals(player.spaceName)
                && feet.equals(player.snapshot.path().end())) {
            player.movementValidator.resume();
        } else {
            player.movementValidator.resetTo(feet);
        }
        var onlinePlayer = new OnlinePlayer(
                player,
                session,
                space,
                player.enter(spaces.wake(space), feet),
                player.movementValidator,
                services.terrainStreams().open());
        player.onlinePlayer = onlinePlayer;
        terrainRefreshes.add(clock.now() + clock.secondsToTicks(TERRAIN_REFRESH_SECONDS), onlinePlayer);
        return onlinePlayer;
    }

    /** Removes a leaving player's avatar and pets from their space, and marks the player as offline. */
    void despawnAvatar(OnlinePlayer onlinePlayer) {
        onlinePlayer.player().leave(onlinePlayer.space, onlinePlayer.avatar);
        onlinePlayer.terrainStream.stop();
        onlinePlayer.movementValidator.pause();
        onlinePlayer.player().onlinePlayer = null;
    }

    /**
     * Moves a player to a position in any space. Their pets come along, unless the warp only corrects a move or follows
     * a reconnect. Within one space, a pet that swims comes along only to water.
     */
    public void warp(OnlinePlayer onlinePlayer, Space space, Position feet, Warp.Cause cause) {
        if (space != onlinePlayer.space) {
            onlinePlayer.player().leave(onlinePlayer.space, onlinePlayer.avatar);
            onlinePlayer.space = spaces.wake(space);
            onlinePlayer.avatar = onlinePlayer.player().enter(space, feet);
            onEntered(onlinePlayer, cause);
            return;
        }
        var systems = space.systems();
        systems.entities()
                .move(
                        onlinePlayer.avatar,
                        standing(feet, onlinePlayer.avatar.path().yaw()));
        systems.interest().onPlayerMoved(onlinePlayer.avatar, feet);
        recordWarp(onlinePlayer, cause);
        if (cause != Warp.Cause.CORRECTED && cause != Warp.Cause.JOINED) {
            for (var pet : onlinePlayer.pets()) {
                if (pet.isInWorld() && !pet.isSteered() && !systems.navigator().wouldStrand(pet, feet)) {
                    systems.navigator().teleport(pet, feet);
                    systems.behaviorSystem().wakeNow(pet);
                }
            }
        }
    }

    private void onEntered(OnlinePlayer onlinePlayer, Warp.Cause cause) {
        onlinePlayer.space.systems().interest().subscribe(onlinePlayer.avatar, onlinePlayer.radius);
        recordWarp(onlinePlayer, cause);
    }

    /** Returns why a player cannot be given another pet, or null if they can. Pets above a lowered limit are kept. */
    public @Nullable Refusal checkPetLimit(OnlinePlayer owner) {
        int maxPets = services.contentHolder().players().maxPets();
        return owner.pets().size() < maxPets
                ? null
                : Refusal.limit("The player " + owner.player().id() + " has "
                        + Plural.count(owner.pets().size(), "pet") + ", and players.max_pets is " + maxPets + ".");
    }

    /** Makes a creature that is not in any space yet a pet, and adds it to its owner's space. */
    public void addPet(OnlinePlayer owner, Entity pet, AppearCause cause) {
        owner.space.systems().entities().setOwner(pet, owner.player().id());
        owner.space.lifecycle().add(pet, cause);
    }

    /** Gives a creature to a player who is in the same space, or sets it free if {@code owner} is null. */
    public void setOwner(Entity creature, @Nullable OnlinePlayer owner, @Nullable Player formerOwner) {
        spaces.of(creature)
                .lifecycle()
                .setOwner(creature, owner == null ? 0 : owner.player().id());

        if (formerOwner != null) {
            services.dirtyTracker().markDirty(formerOwner);
        }
    }

    private void recordWarp(OnlinePlayer onlinePlayer, Warp.Cause cause) {
        onlinePlayer.warp = Warp.to(onlinePlayer.warp.id() + 1, onlinePlayer.space, onlinePlayer.feet(), cause);
        if (cause != Warp.Cause.CORRECTED && cause != Warp.Cause.JOINED) {
            onlinePlayer.movementValidator.resetTo(onlinePlayer.feet());
        }
        onlinePlayer.space.systems().sight().resetEye(onlinePlayer.avatar.id(), onlinePlayer.feet());
        requestTerrain(onlinePlayer);
    }

    public void subscribe(OnlinePlayer onlinePlayer, int radius, int terrainRadius) {
        onlinePlayer.radius = radius;
        onlinePlayer.terrainRadius = terrainRadius;
        if (onlinePlayer.subscribedTick == clock.now()) {
            deferredUpdates.add(onlinePlayer);
            return;
        }
        onlinePlayer.subscribedTick = clock.now();
        onlinePlayer.space.systems().interest().subscribe(onlinePlayer.avatar, radius);
        requestTerrain(onlinePlayer);
    }

    /**
     * Requests the nearby terrain against which a player's moves are checked, and the terrain that is streamed to their
     * client.
     */
    void requestTerrain(OnlinePlayer onlinePlayer) {
        if (onlinePlayer.groundRequestedTick == clock.now()) {
            deferredUpdates.add(onlinePlayer);
            return;
        }
        onlinePlayer.groundRequestedTick = clock.now();
        requestNearbyTerrain(onlinePlayer);
        streamTerrain(onlinePlayer);
    }

    private void requestNearbyTerrain(OnlinePlayer onlinePlayer) {
        onlinePlayer
                .space
                .systems()
                .terrainQueries()
                .loader()
                .requestLoadForPlayer(Boxes.around(onlinePlayer.feet().cell(), NEAR_TERRAIN_BLOCKS));
    }

    private void streamTerrain(OnlinePlayer onlinePlayer) {
        if (onlinePlayer.terrainRadius == 0) {
            onlinePlayer.terrainStream.stop();
        } else {
            var cells = Boxes.around(onlinePlayer.feet().cell(), onlinePlayer.terrainRadius * Chunk.SIDE);
            onlinePlayer.terrainStream.setArea(onlinePlayer.space.systems().terrain(), cells);
        }
    }

    /**
     * Applies the updates that were deferred during this tick's inputs, and keeps the terrain around each player
     * loaded.
     */
    void finishInputs() {
        for (var onlinePlayer : deferredUpdates) {
            if (!onlinePlayer.hasLeft()) {
                onlinePlayer.space.systems().interest().subscribe(onlinePlayer.avatar, onlinePlayer.radius);
                requestNearbyTerrain(onlinePlayer);
                streamTerrain(onlinePlayer);
            }
        }
        if (!deferredUpdates.isEmpty()) {
            deferredUpdates = new LinkedHashSet<>();
        }
        for (OnlinePlayer onlinePlayer; (onlinePlayer = terrainRefreshes.poll(clock.now())) != null; ) {
            if (!onlinePlayer.hasLeft()) {
                requestNearbyTerrain(onlinePlayer);
                terrainRefreshes.add(clock.now() + clock.secondsToTicks(TERRAIN_REFRESH_SECONDS), onlinePlayer);
            }
        }
    }

    private Path standing(Position feet, float yaw) {
        return Path.standing(feet, clock.now(), yaw, 0);
    }
}
