package dev.teem.server.core.player;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Journal;
import dev.teem.server.core.entity.Likeness;
import dev.teem.server.core.inventory.Inventory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A player who is in memory: online, or wanted for a moment by a command. */
public final class Player implements Journal.Keeper {
    private final Account account;
    private final Inventory inventory;

    @Nullable
    Homeworld homeworld;

    long protectedUntilTick;

    /** The tick from which a welcome may be sent, once it is on disk. */
    long foundedTick = -1;

    long lastWantedTick;

    /** That of their last body. It is not saved: a player stays in memory for as long as combat lasts. */
    long lastCombatTick = Clock.LONG_AGO;

    /** Null before their first visit since they were read. It outlasts a visit, or rejoining would outrun the checks. */
    @Nullable
    Stride stride;

    // The body and the pets, while they are in no space.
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

    /** Null while they are offline. */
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
