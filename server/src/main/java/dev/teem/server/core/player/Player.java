package dev.teem.server.core.player;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.DirtyTracker;
import dev.teem.server.core.entity.EntitySnapshot;
import dev.teem.server.core.inventory.Inventory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The in-memory state of a player who is online, or who is offline but was recently needed, for example by a command.
 * What exists only while they are online is in {@link OnlinePlayer}.
 */
public final class Player implements DirtyTracker.Saveable {
    private final Account account;
    private final Inventory inventory;

    @Nullable
    Homeworld homeworld;

    long protectedUntilTick;

    /**
     * The tick on which the player or their homeworld was created, or -1 if they were loaded from disk. No welcome is
     * sent until that tick has been saved.
     */
    long mustBeSavedTick = -1;

    long lastRequestedTick;

    /**
     * The last combat tick of the player's previous avatar. It is not saved, because a player stays in memory for as
     * long as combat lasts.
     */
    long lastCombatTick = Clock.LONG_AGO;

    /**
     * Null until the player first joins after being loaded. It is kept while they are offline, so that rejoining cannot
     * reset the movement checks.
     */
    @Nullable
    MovementValidator movementValidator;

    // The state of the avatar and the pets while they are not in any space.
    EntitySnapshot snapshot;
    String spaceName;
    long spaceId;
    List<EntitySnapshot> storedPets;

    @Nullable
    OnlinePlayer onlinePlayer;

    Player(SavedPlayer saved, DirtyTracker dirtyTracker) {
        account = saved.account();
        inventory = new Inventory(saved.inventory(), () -> dirtyTracker.markDirty(this));
        homeworld = saved.homeworld();
        protectedUntilTick = saved.protectedUntilTick();
        snapshot = saved.body();
        spaceName = saved.space();
        spaceId = saved.spaceId();
        storedPets = saved.pets();
    }

    public long id() {
        return snapshot.id();
    }

    public Account account() {
        return account;
    }

    public Inventory inventory() {
        return inventory;
    }

    public @Nullable Homeworld homeworld() {
        return homeworld;
    }

    public long protectedUntilTick() {
        return protectedUntilTick;
    }

    /** Returns the player's online state, or null while they are offline. */
    public @Nullable OnlinePlayer onlinePlayer() {
        return onlinePlayer;
    }

    /** Returns the avatar of a player who is offline, and the pets that are not in the world. */
    public List<EntitySnapshot> entitiesInNoSpace() {
        return onlinePlayer != null
                ? storedPets
                : Stream.concat(Stream.of(snapshot), storedPets.stream()).toList();
    }

    public Presence presence() {
        return new Presence(
                id(),
                account,
                onlinePlayer != null,
                homeworld == null ? "" : homeworld.system().id());
    }

    @Override
    public void save(DirtyTracker dirtyTracker) {
        var pets = new ArrayList<>(storedPets);
        if (onlinePlayer != null) {
            onlinePlayer.pets().forEach(pet -> pets.add(EntitySnapshot.of(pet)));
        }
        var body = onlinePlayer == null ? snapshot : EntitySnapshot.of(onlinePlayer.avatar);
        dirtyTracker.put(new SavedPlayer(
                account,
                body,
                spaceName,
                spaceId,
                inventory.items(),
                List.copyOf(pets),
                homeworld,
                protectedUntilTick));
    }
}
