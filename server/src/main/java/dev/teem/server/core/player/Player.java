package dev.teem.server.core.player;

import dev.teem.server.core.base.DirtyTracker;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.data.SentData;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntitySnapshot;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.inventory.Inventory;
import dev.teem.server.core.space.PlayerHandover;
import dev.teem.server.core.space.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The in-memory state of a player who is online, or who is offline but was recently needed, for example by a command.
 * What exists only while they are online is in {@link OnlinePlayer}.
 */
public final class Player implements DirtyTracker.Saveable {
    private final Account account;
    private final Runnable markDirty;
    private final SentData sentData;

    /** While the player is online, this is the inventory that their space holds. */
    private Inventory inventory;

    @Nullable
    Homeworld homeworld;

    @Nullable
    RespawnPoint respawnPoint;

    /** The count of the player's holdings. It is made only when the player is about to be deleted. */
    @Nullable
    HoldingTally holdingTally;

    /** Whether the player has been deleted. Their records must then never be written again. */
    boolean deleted;

    /** Whether the player has been created, and is in no checkpoint yet. */
    boolean isNew;

    long protectedUntilTick;

    /**
     * The tick on which the player or their homeworld was created, or -1 if they were loaded from disk. No welcome is
     * sent until that tick has been saved.
     */
    long mustBeSavedTick = -1;

    long lastRequestedTick;

    private final boolean savesCooldowns;
    private Cooldowns cooldowns;

    /** See {@link SavedPlayer#handoverTick}. */
    long handoverTick;

    /** During a handover: until when this node waits for the player's session. */
    long expectedUntilTick;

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

    Player(SavedPlayer saved, DirtyTracker dirtyTracker, boolean savesCooldowns) {
        this.savesCooldowns = savesCooldowns;
        cooldowns = saved.cooldowns();
        account = saved.account();
        sentData = new SentData(saved.body().id());
        markDirty = () -> dirtyTracker.markDirty(this);
        inventory = Inventory.copyOf(saved.inventory(), markDirty);
        homeworld = saved.homeworld();
        respawnPoint = saved.respawnPoint();
        protectedUntilTick = saved.protectedUntilTick();
        snapshot = saved.body();
        spaceName = saved.space();
        spaceId = saved.spaceId();
        storedPets = saved.pets();
    }

    /** Puts the player into a space, and returns their avatar there. */
    Entity enter(Space space, Position feet) {
        var handover = new PlayerHandover(
                snapshot,
                storedPets,
                inventory.items(),
                cooldowns.lastCombatTick(),
                protectedUntilTick,
                cooldowns.reviveProtectionEndTick(),
                cooldowns.attacks().stream()
                        .collect(Collectors.toMap(Cooldowns.Attack::entity, Cooldowns.Attack::readyTick, Math::max)));
        var admitted = space.handovers().admit(handover, feet, account.subject());
        spaceName = space.name();
        spaceId = space.id();
        inventory = admitted.inventory();
        storedPets = admitted.petsLeftOut();
        return admitted.avatar();
    }

    /** Takes the player out of a space, and keeps what they take along until they enter the next. */
    void leave(Space space, Entity avatar) {
        var handover = space.handovers().release(avatar);
        snapshot = handover.avatar();
        storedPets =
                Stream.concat(storedPets.stream(), handover.pets().stream()).toList();
        inventory = new Inventory(handover.items(), markDirty);
        cooldowns = new Cooldowns(
                handover.lastCombatTick(),
                handover.reviveProtectionEndTick(),
                handover.attackReadyTicks().entrySet().stream()
                        .sorted(Map.Entry.comparingByKey())
                        .map(attack -> new Cooldowns.Attack(attack.getKey(), attack.getValue()))
                        .toList());
    }

    /** Returns where a player who is in no space is saved as being. */
    Place place() {
        return new Place(spaceName, spaceId, snapshot.path().end());
    }

    /** Changes where a player who is in no space is saved as being. */
    void setPlace(Place place) {
        var path = snapshot.path();
        spaceName = place.space();
        spaceId = place.spaceId();
        snapshot = snapshot.withPath(Path.standing(place.feet(), path.startTick(), path.yaw(), path.pitch()));
        markDirty.run();
    }

    boolean isInHandover() {
        return handoverTick != 0;
    }

    public long id() {
        return snapshot.id();
    }

    public Account account() {
        return account;
    }

    public SentData sentData() {
        return sentData;
    }

    public Inventory inventory() {
        return inventory;
    }

    public @Nullable Homeworld homeworld() {
        return homeworld;
    }

    /** Returns the space that the player is in or logged out in, or "" if they have never been placed. */
    public String spaceName() {
        return spaceName;
    }

    /** Sets where the player comes back to life. Null stands for their start. */
    public void setRespawnPoint(@Nullable RespawnPoint point) {
        respawnPoint = point;
        markDirty.run();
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
        if (deleted) {
            return;
        }
        if (isNew) {
            isNew = false;
            dirtyTracker.put(toRecord());
        } else {
            dirtyTracker.update(toRecord());
        }
    }

    SavedPlayer toRecord() {
        var pets = new ArrayList<>(storedPets);
        if (onlinePlayer != null) {
            onlinePlayer.pets().forEach(pet -> pets.add(EntitySnapshot.of(pet)));
        }
        var body = onlinePlayer == null ? snapshot : EntitySnapshot.of(onlinePlayer.avatar);
        return new SavedPlayer(
                account,
                body,
                spaceName,
                spaceId,
                inventory.items(),
                List.copyOf(pets),
                homeworld,
                protectedUntilTick,
                respawnPoint,
                savesCooldowns && onlinePlayer == null ? cooldowns : Cooldowns.NONE,
                handoverTick);
    }
}
