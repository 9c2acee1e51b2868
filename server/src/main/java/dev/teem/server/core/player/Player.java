package dev.teem.server.core.player;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Journal;
import dev.teem.server.core.entity.Likeness;
import dev.teem.server.core.inventory.Inventory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The in-memory state of a player who is online, or who is offline but was recently needed, for example by a command.
 * What exists only while they are online is in {@link Visit}.
 */
public final class Player implements Journal.Keeper {
    private final Account account;
    private final Inventory inventory;

    @Nullable
    Homeworld homeworld;

    long protectedUntilTick;

    /**
     * The tick on which the player or their homeworld was created, or -1 if they were loaded from disk. No welcome is
     * sent until that tick has been saved.
     */
    long foundedTick = -1;

    long lastWantedTick;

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
    Stride stride;

    // The state of the avatar and the pets while they are not in any space.
    Likeness likeness;
    String spaceName;
    long spaceId;
    List<Likeness> keptPets;

    @Nullable
    Visit visit;

    Player(SavedPlayer saved, Journal journal) {
        account = saved.account();
        inventory = new Inventory(saved.inventory(), () -> journal.markChanged(this));
        homeworld = saved.homeworld();
        protectedUntilTick = saved.protectedUntilTick();
        likeness = saved.body();
        spaceName = saved.space();
        spaceId = saved.spaceId();
        keptPets = saved.pets();
    }

    public long id() {
        return likeness.id();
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
    public @Nullable Visit visit() {
        return visit;
    }

    /** Returns the avatar of a player who is offline, and the pets that are not in the world. */
    public List<Likeness> entitiesInNoSpace() {
        return visit != null
                ? keptPets
                : Stream.concat(Stream.of(likeness), keptPets.stream()).toList();
    }

    public Presence presence() {
        return new Presence(
                id(),
                account,
                visit != null,
                homeworld == null ? "" : homeworld.system().id());
    }

    @Override
    public void save(Journal journal) {
        var pets = new ArrayList<>(keptPets);
        if (visit != null) {
            visit.pets().forEach(pet -> pets.add(Likeness.of(pet)));
        }
        var body = visit == null ? likeness : Likeness.of(visit.body);
        journal.put(new SavedPlayer(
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
