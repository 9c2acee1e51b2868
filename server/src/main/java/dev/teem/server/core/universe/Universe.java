package dev.teem.server.core.universe;

import dev.teem.content.UniverseDefinition;
import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.Invariant;
import dev.teem.server.core.base.Journal;
import java.util.ArrayDeque;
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
     * The systems that had a holding as of some tick. Any thread may iterate over them, but may see holding counts from
     * a later tick.
     */
    public interface Generated {
        void newestFirst(Visitor visitor);
    }

    private final UniverseDefinition definition;
    private final Journal journal;
    private final Atlas atlas;
    private final Rings rings;
    private final Work work;
    private final Holdings holdings = new Holdings();
    private final Survey survey;
    private final ArrayDeque<SearchReport> recent = new ArrayDeque<>();
    private boolean knownFull;

    public Universe(UniverseDefinition definition, long seed, Journal journal, Budget ringCells) {
        this(definition, seed, journal, ringCells, Survey.Memory.DEFAULT);
    }

    Universe(UniverseDefinition definition, long seed, Journal journal, Budget ringCells, Survey.Memory memory) {
        this.definition = definition;
        this.journal = journal;
        atlas = new Atlas(definition, seed);
        rings = new Rings(definition, atlas.ground());
        work = new Work(ringCells);
        survey = new Survey(atlas, rings, holdings, definition.holdingsPerSystem(), work, memory);
    }

    public UniverseDefinition definition() {
        return definition;
    }

    /** Restores a saved system at start-up. A system that this universe no longer has is still counted, as orphaned. */
    public void restore(SavedSystem saved) {
        var system = find(saved.system().id());
        if (system == null) {
            holdings.addStray(saved.system(), saved.holdings());
        } else {
            Invariant.check(holdingsIn(system) == 0, "a system was restored twice");
            holdings.add(system, saved.holdings());
        }
    }

    /**
     * Begins a search for a new holding's system. Only one search runs at a time, so this abandons any unfinished
     * search.
     */
    public Search beginSearch() {
        var search = new Search(
                atlas, rings, survey, work, radius(), definition.ring().maxExpansions(), this::noteDone);
        if (knownFull) {
            search.giveUp();
        }
        return search;
    }

    private void noteDone(SearchReport report) {
        knownFull |= report.winner() == null;
        if (recent.size() == SEARCHES_KEPT) {
            recent.remove();
        }
        recent.add(report);
    }

    /** Adds a holding to a system that has room. A system is saved from its first holding on. */
    public void found(OrbitalSystem system) {
        Invariant.check(system.equals(find(system.id())), "a holding was founded in a system that does not exist");
        Invariant.check(hasRoom(system), "a holding was founded in a full system");
        journal.put(new SavedSystem(system, holdings.add(system, 1)));
    }

    /** Returns the system with exactly this id, whether or not it has holdings, or null if there is none. */
    public @Nullable OrbitalSystem find(String id) {
        return atlas.find(id);
    }

    public boolean hasRoom(OrbitalSystem system) {
        return holdingsIn(system) < definition.holdingsPerSystem();
    }

    public int holdingsIn(OrbitalSystem system) {
        return holdings.in(Corners.of(system.x(), system.y()));
    }

    /**
     * Returns whether a search has found that no system has room. After that, every search ends immediately without a
     * result.
     */
    public boolean isKnownFull() {
        return knownFull;
    }

    public long holdings() {
        return holdings.total();
    }

    /** Returns how many systems have a holding, including orphaned systems. */
    public long systemsGenerated() {
        return holdings.systems();
    }

    /**
     * Returns how many saved systems no longer exist under the current definition and seed. They take no more holdings.
     */
    public long straySystems() {
        return holdings.strays();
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
        return work.footprints();
    }

    /**
     * Returns how many system cells all searches have tested so far, either in a scan or to recheck a cached candidate.
     */
    public long cellsTested() {
        return work.cells();
    }

    public Generated generated() {
        return holdings.soFar();
    }

    /** Returns the size of the cache that the searches share, counted in candidates. */
    long remembered() {
        return survey.weight();
    }
}
