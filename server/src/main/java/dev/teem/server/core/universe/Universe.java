package dev.teem.server.core.universe;

import dev.teem.content.UniverseDefinition;
import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.DirtyTracker;
import dev.teem.server.core.base.Invariant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A world's 2D map of galaxies, sectors and orbital systems. It counts the holdings (players' settlements) in each
 * system, and starts the searches that choose a system for the next holding. It does not know which player owns a
 * holding.
 */
public final class Universe {
    private static final int SEARCHES_KEPT = 16;

    /** Receives a system that has holdings: its lowest corner, its side length and its number of holdings. */
    public interface Visitor {
        void visit(int x, int y, int size, int holdings);
    }

    /**
     * The systems that had a holding, and so count as generated, as of some tick. Any thread may iterate over them, but
     * may see holding counts from a later tick.
     */
    public interface GeneratedSystems {
        void newestFirst(Visitor visitor);
    }

    private final UniverseDefinition definition;
    private final DirtyTracker dirtyTracker;
    private final UniverseLayout layout;
    private final Rings rings;
    private final SearchCostMeter costMeter;
    private final RingCandidateFinder.CacheLimits cacheLimits;
    private Holdings holdings = new Holdings();
    private RingCandidateFinder finder;
    private final List<SearchReport> recent = new ArrayList<>();
    private boolean knownFull;
    /** Whether a holding was removed during the latest search, which may have passed that system while it was full. */
    private boolean roomFreedDuringSearch;

    public Universe(UniverseDefinition definition, long seed, DirtyTracker dirtyTracker, Budget ringCells) {
        this(definition, seed, dirtyTracker, ringCells, RingCandidateFinder.CacheLimits.DEFAULT);
    }

    Universe(
            UniverseDefinition definition,
            long seed,
            DirtyTracker dirtyTracker,
            Budget ringCells,
            RingCandidateFinder.CacheLimits cacheLimits) {
        this.definition = definition;
        this.dirtyTracker = dirtyTracker;
        layout = new UniverseLayout(definition, seed);
        rings = new Rings(definition, layout.sectorBounds());
        costMeter = new SearchCostMeter(ringCells);
        this.cacheLimits = cacheLimits;
        finder = newFinder();
    }

    private RingCandidateFinder newFinder() {
        return new RingCandidateFinder(layout, rings, holdings, definition.holdingsPerSystem(), costMeter, cacheLimits);
    }

    /** Drops all holdings from memory, because another node of a cluster gets the universe. Nothing is erased. */
    public void forget() {
        holdings = new Holdings();
        finder = newFinder();
        recent.clear();
        knownFull = false;
    }

    public UniverseDefinition definition() {
        return definition;
    }

    /** Restores a saved system. A system that this universe no longer has is still counted, as orphaned. */
    public void restore(SavedSystem saved) {
        var system = find(saved.system().id());
        if (system == null) {
            holdings.addOrphaned(saved.system(), saved.holdings());
        } else {
            Invariant.check(holdingsIn(system) == 0, "a system was restored twice");
            holdings.add(system, saved.holdings());
        }
    }

    /**
     * Begins a search for a new holding's system. Only one search runs at a time, so this abandons any unfinished
     * search.
     */
    public PlacementSearch beginSearch() {
        roomFreedDuringSearch = false;
        var search = new PlacementSearch(
                layout, rings, finder, costMeter, radius(), definition.ring().maxExpansions(), this::onSearchDone);
        if (knownFull) {
            search.finishWithoutResult();
        }
        return search;
    }

    private void onSearchDone(SearchReport report) {
        knownFull |= report.winner() == null && !roomFreedDuringSearch;
        if (recent.size() == SEARCHES_KEPT) {
            recent.remove(0);
        }
        recent.add(report);
    }

    /** Records for operators which player the search that has just ended was for. */
    public void attributeLastSearch(String player) {
        int last = recent.size() - 1;
        recent.set(last, recent.get(last).withPlayer(player));
    }

    /** Adds a holding to a system that has room. A system is saved from its first holding on. */
    public void addHolding(OrbitalSystem system) {
        Invariant.check(system.equals(find(system.id())), "a holding was founded in a system that does not exist");
        Invariant.check(hasRoom(system), "a holding was founded in a full system");
        dirtyTracker.put(new SavedSystem(system, holdings.add(system, 1)));
    }

    /** Removes holdings from a system, which may be orphaned. A system's record is erased with its last holding. */
    public void removeHoldings(String systemId, int count) {
        var system = find(systemId);
        var left = system == null
                ? holdings.removeOrphaned(systemId, count)
                : new SavedSystem(system, holdings.remove(system, count));
        if (left != null && left.holdings() > 0) {
            dirtyTracker.put(left);
        } else if (left != null) {
            dirtyTracker.erase(left);
        }
        if (system != null) {
            finder.invalidate(system);
            knownFull = false;
            roomFreedDuringSearch = true;
            // Holdings are removed when their player is deleted, and that player's name must not stay on display.
            recent.replaceAll(search ->
                    search.winner() != null && search.winner().system().equals(system)
                            ? search.withPlayer("")
                            : search);
        }
    }

    /** Returns the system with exactly this id, whether or not it has holdings, or null if there is none. */
    public @Nullable OrbitalSystem find(String id) {
        return layout.find(id);
    }

    public boolean hasRoom(OrbitalSystem system) {
        return holdingsIn(system) < definition.holdingsPerSystem();
    }

    public int holdingsIn(OrbitalSystem system) {
        return holdings.countAt(SystemKey.of(system.x(), system.y()));
    }

    /**
     * Returns whether a search has found that no system has room. Until a holding is removed, every search then ends
     * immediately without a result.
     */
    public boolean isKnownFull() {
        return knownFull;
    }

    public long holdings() {
        return holdings.total();
    }

    /** Returns how many systems have a holding, including orphaned systems. */
    public long systemsGenerated() {
        return holdings.systemCount();
    }

    /**
     * Returns how many saved systems no longer exist under the current definition and seed. They take no more holdings.
     */
    public long orphanedSystems() {
        return holdings.orphanedCount();
    }

    /** Returns the current radius of the spawn ring. */
    public int radius() {
        return rings.radiusFor(holdings.total());
    }

    /** Returns the reports of the last 16 searches, oldest first. */
    public List<SearchReport> recentSearches() {
        return List.copyOf(recent);
    }

    /** Returns how many galaxies, sectors and index nodes all searches have tested so far. */
    public long footprintsTested() {
        return costMeter.footprints();
    }

    /**
     * Returns how many system cells all searches have tested so far, either in a scan or to recheck a cached candidate.
     */
    public long cellsTested() {
        return costMeter.cells();
    }

    public GeneratedSystems generated() {
        return holdings.generatedSystems();
    }

    /** Returns the size of the cache that the searches share, counted in candidates. */
    long cacheWeight() {
        return finder.weight();
    }
}
