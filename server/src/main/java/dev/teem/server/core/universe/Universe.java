package dev.teem.server.core.universe;

import dev.teem.content.UniverseDefinition;
import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.Invariant;
import dev.teem.server.core.base.Journal;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A world's galaxies, the holdings founded in them, and the way to a place for the next. It knows of no player. */
public final class Universe {
    private static final int SEARCHES_KEPT = 16;

    /** Is shown a generated system: its lowest corner, its side and its holdings. */
    public interface Visitor {
        void visit(int x, int y, int size, int holdings);
    }

    /** The systems generated up to a tick. Any thread may walk them, and may then see a later number of holdings. */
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

    /** Takes back a saved system at start-up. One that this universe no longer has is still counted, as a stray. */
    public void restore(SavedSystem saved) {
        var system = find(saved.system().id());
        if (system == null) {
            holdings.addStray(saved.system(), saved.holdings());
        } else {
            Invariant.check(holdingsIn(system) == 0, "a system was restored twice");
            holdings.add(system, saved.holdings());
        }
    }

    /** Searches run one at a time: beginning one abandons any that is not done. */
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

    /** Adds a holding to a system that has room. The first one generates it. */
    public void found(OrbitalSystem system) {
        Invariant.check(system.equals(find(system.id())), "a holding was founded in a system that does not exist");
        Invariant.check(hasRoom(system), "a holding was founded in a full system");
        journal.put(new SavedSystem(system, holdings.add(system, 1)));
    }

    /** The system, generated or not, whose id is exactly this text; or null. */
    public @Nullable OrbitalSystem find(String id) {
        return atlas.find(id);
    }

    public boolean hasRoom(OrbitalSystem system) {
        return holdingsIn(system) < definition.holdingsPerSystem();
    }

    public int holdingsIn(OrbitalSystem system) {
        return holdings.in(Corners.of(system.x(), system.y()));
    }

    /** Whether a search has found that no system has room. Every later one is done as it begins. */
    public boolean isKnownFull() {
        return knownFull;
    }

    public long holdings() {
        return holdings.total();
    }

    /** The systems with a holding, strays included. */
    public long systemsGenerated() {
        return holdings.systems();
    }

    /** The saved systems that the definition or the seed no longer has. They take no more holdings. */
    public long straySystems() {
        return holdings.strays();
    }

    /** The spawn ring. */
    public int radius() {
        return rings.radiusFor(holdings.total());
    }

    /** The last 16, oldest first. */
    public List<SearchReport> recentSearches() {
        return List.copyOf(recent);
    }

    /** The galaxies, sectors and index nodes that all searches have tested. */
    public long footprintsTested() {
        return work.footprints();
    }

    /** The system cells that all searches have tested, on a scan or to check what an earlier one found. */
    public long cellsTested() {
        return work.cells();
    }

    public Generated generated() {
        return holdings.soFar();
    }

    /** How many candidates' worth of memory the searches keep between them. */
    long remembered() {
        return survey.weight();
    }
}
