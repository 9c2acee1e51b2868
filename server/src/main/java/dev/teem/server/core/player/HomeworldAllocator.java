package dev.teem.server.core.player;

import static java.util.Objects.requireNonNull;

import dev.teem.content.SpaceDefinition;
import dev.teem.content.Species;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.space.Spaces;
import dev.teem.server.core.space.WorldServices;
import dev.teem.server.core.universe.OrbitalSystem;
import dev.teem.server.core.universe.PlacementResult;
import dev.teem.server.core.universe.PlacementSearch;
import dev.teem.server.core.universe.Universe;
import org.jspecify.annotations.Nullable;

/**
 * Gives new players their homeworlds (a separate map for each), in a world that has a universe. It runs one search at a
 * time for an orbital system on the spawn ring (a square around the universe's center), creates the homeworld's space
 * and records the holding, the player's settlement in that system.
 */
public final class HomeworldAllocator {
    private static final long NOT_HERE = Long.MAX_VALUE;

    private final WorldServices services;
    private final Spaces spaces;
    private final Universe universe;
    private final PlayerCache playerCache;

    /** The tick since which this process has had all of the universe in memory, or {@link #NOT_HERE}. */
    private long readySinceTick;

    /** The search in progress. If the player it was started for leaves, the next new player takes it over. */
    private @Nullable PlacementSearch search;

    HomeworldAllocator(WorldServices services, Spaces spaces, Universe universe, PlayerCache playerCache) {
        this.services = services;
        this.spaces = spaces;
        this.universe = universe;
        this.playerCache = playerCache;
        readySinceTick = services.node().ownership().isShared() ? NOT_HERE : Clock.LONG_AGO;
    }

    /** Returns false on a node that does not own the universe, or has not read all of its systems yet. */
    public boolean isReady() {
        return readySinceTick != NOT_HERE;
    }

    /** Returns the tick since which no other node can have founded a holding, or have created or deleted a player. */
    public long readySinceTick() {
        return readySinceTick;
    }

    /** Says that this node has acquired the universe, and has restored all of its systems. */
    public void onUniverseRead() {
        readySinceTick = services.clock().now();
    }

    /** Drops the universe from memory, so that another node can have it. */
    public void forgetUniverse() {
        readySinceTick = NOT_HERE;
        search = null;
        universe.forget();
    }

    public Universe universe() {
        return universe;
    }

    /** Returns the species with this name, or null if there is none. An empty name means the default species. */
    @Nullable
    Species speciesOf(String name) {
        var content = services.contentHolder().content();
        return name.isEmpty() ? content.defaultSpecies() : content.species().get(name);
    }

    Refusal unknownSpecies(String name) {
        String known =
                String.join(", ", services.contentHolder().content().species().keySet());
        return Refusal.notFound("There is no species named " + name + ". The species are: " + known + ".");
    }

    /**
     * Continues the current search, or starts one, within the tick's budget. Returns the search once it is done, and
     * null until then.
     */
    @Nullable
    PlacementSearch advanceSearch() {
        var running = search == null ? universe.beginSearch() : search;
        boolean done = running.advance();
        search = done ? null : running;
        // A search that found nothing is repeated if a holding was removed while it ran.
        return done && (running.placement() != null || universe.isKnownFull()) ? running : null;
    }

    /**
     * Creates a player's homeworld in the chosen system. The holding, the space and the player's record all change in
     * one tick, so a checkpoint has all of them or none.
     */
    void assignHomeworld(Player player, Species species, PlacementResult placement) {
        var content = services.contentHolder().content();
        long seed = SeededRandom.hash(content.world().seed(), player.id());
        var template = requireNonNull(content.spaces().get(species.homeworld()));
        String name = SpaceDefinition.homeworldName(player.id());
        if (services.node().ownership().isShared()) {
            spaces.createUnloaded(name, template, seed, player.id()); // The cluster chooses its node.
        } else {
            spaces.create(name, template, seed, player.id());
        }
        addHolding(player, placement.system());
        universe.attributeLastSearch(player.account().subject());
        player.homeworld = new Homeworld(name, placement.system(), placement.ring());
        player.protectedUntilTick =
                services.clock().now() + universe.definition().starterProtectionTicks();
        player.mustBeSavedTick = services.clock().now();
        services.dirtyTracker().markDirty(player);
    }

    /** Records a holding in a system that has room. */
    public void addHolding(Player player, OrbitalSystem system) {
        addHolding(player.id(), system);
    }

    /** Records a holding of a player who need not be in memory. */
    public void addHolding(long playerId, OrbitalSystem system) {
        universe.addHolding(system);
        var holding = new SavedHolding(services.ids().next(), playerId, system.id());
        services.dirtyTracker().put(holding);
        var player = playerCache.find(playerId);
        if (player != null && player.holdingTally != null) {
            player.holdingTally.onFounded(holding);
        }
    }
}
