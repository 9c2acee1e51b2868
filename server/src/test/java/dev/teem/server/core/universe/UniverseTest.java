package dev.teem.server.core.universe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.content.UniverseDefinition;
import dev.teem.content.UniverseDefinition.Footprint;
import dev.teem.content.UniverseDefinition.Galaxy;
import dev.teem.content.UniverseDefinition.Listed;
import dev.teem.content.UniverseDefinition.Sector;
import dev.teem.content.UniverseDefinition.Tiled;
import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.DirtyTracker;
import dev.teem.server.core.base.SeededRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UniverseTest {
    private final DirtyTracker dirtyTracker = new DirtyTracker();
    private final Budget budget = new Budget(50_000);

    @Test
    void aSeedGivesTheSameSystemsInEveryRelease() {
        var layout = new UniverseLayout(UniverseFixtures.twoGalaxies(), 42);
        long hash = 0;
        for (int x = 2400; x < 2900; x++) {
            for (int y = 1900; y < 2000; y++) {
                var system = layout.systemAt(x, y);
                hash = SeededRandom.hash(hash, system == null ? 0 : system.id().hashCode() + 31L * system.size());
            }
        }
        assertThat(hash).isEqualTo(-6829954305989045363L);
    }

    @Test
    void aSeedGivesTheSameChoicesInEveryRelease() {
        var universe = open(UniverseFixtures.twoGalaxies());
        long hash = 0;
        for (int i = 0; i < 2000; i++) {
            hash = SeededRandom.hash(hash, settle(universe).system().id().hashCode());
        }
        assertThat(hash).isEqualTo(9041408548702092235L);
    }

    @Test
    void theRadiusGrowsOnTheExactHolding() {
        // In doubles, 252 / (4 * 0.07) falls just short of 900.
        var rings = new Rings(UniverseFixtures.tiled(1000, 1, 1, "0.07"), List.of());
        assertThat(rings.radiusFor(0)).isEqualTo(3);
        assertThat(rings.radiusFor(251)).isEqualTo(3 + 29);
        assertThat(rings.radiusFor(252)).isEqualTo(3 + 30);
        assertThat(rings.radiusFor(Long.MAX_VALUE)).isEqualTo(500);
        assertThat(new Rings(UniverseFixtures.tiled(999, 1, 1, "1e-30"), List.of()).radiusFor(1))
                .isEqualTo(499);
    }

    @Test
    void aSystemIsGeneratedByItsFirstHoldingAndNotByBeingACandidate() {
        var universe = open(UniverseFixtures.tiled(100, 1, 1, "100"));
        var placement = search(universe);
        assertThat(universe.recentSearches().get(0).candidates()).isEqualTo(24);
        assertThat(universe.systemsGenerated()).isZero();
        assertThat(dirtyTracker.takeCheckpoint()).isEmpty();

        universe.addHolding(placement.system());
        universe.addHolding(placement.system());
        assertThat(universe.systemsGenerated()).isEqualTo(1);
        assertThat(dirtyTracker.takeCheckpoint())
                .last()
                .isEqualTo(new DirtyTracker.Write(new SavedSystem(placement.system(), 2), false));
    }

    @Test
    void onlyASystemsExactIdFindsIt() {
        var universe = open(UniverseFixtures.twoGalaxies());
        assertThat(universe.find("rim/near/2604_1900"))
                .isEqualTo(new OrbitalSystem("rim/near/2604_1900", 2604, 1900, 4));
        assertThat(List.of(
                        "",
                        "/",
                        "2604_1900",
                        "rim/near/",
                        "rim/near/2605_1900",
                        "rim/near/02604_1900",
                        "rim/near/+2604_1900",
                        "rim/near/2604_1900\n",
                        "rim/near/-4_1900",
                        "rim/near/4294969900_1900",
                        "rim/near/99999999999999999999_1",
                        "rim/deep/2604_1900",
                        "core/near/2604_1900"))
                .allMatch(id -> universe.find(id) == null);
    }

    @Test
    void aSavedSystemThatIsGoneIsStillCountedAndTakesNoRoomFromItsSuccessor() {
        var universe = open(UniverseFixtures.twoGalaxies());
        universe.restore(new SavedSystem(new OrbitalSystem("old/near/2604_1900", 2604, 1900, 2), 4));
        var generated = new ArrayList<List<Integer>>();
        universe.generated().newestFirst((x, y, size, holdings) -> generated.add(List.of(x, y, size, holdings)));

        assertThat(generated).containsExactly(List.of(2604, 1900, 2, 4));
        assertThat(universe.holdings()).isEqualTo(4);
        assertThat(universe.orphanedSystems()).isEqualTo(1);
        assertThat(universe.hasRoom(universe.find("rim/near/2604_1900"))).isTrue();
    }

    @Test
    void aFullUniverseSaysSoAtOnceFromThenOn() {
        var universe = open(UniverseFixtures.tiled(4, 2, 1, "0.1"));
        var placements = Stream.generate(() -> settle(universe)).limit(16).toList();
        assertThat(universe.recentSearches().get(15).why()).contains("fewest holdings (3)");
        assertThat(search(universe)).isNull();
        assertThatThrownBy(() -> universe.addHolding(placements.get(0).system()))
                .hasMessageContaining("full system");

        budget.refill(0);
        var search = universe.beginSearch();
        assertThat(search.advance()).isTrue();
        assertThat(search.placement()).isNull();
        assertThat(universe.recentSearches())
                .hasSize(16)
                .last()
                .extracting(SearchReport::why)
                .isEqualTo("no system has room");
    }

    @Test
    void aReportTellsWhatWasTouchedAndWhyTheWinnerWon() {
        var universe = open(UniverseFixtures.tiled(100, 1, 1, "100"));
        var placement = settle(universe);

        assertThat(universe.recentSearches().get(0).describe())
                .containsExactly(
                        placement.system().id() + " won: it was the free candidate with the lowest hash on ring 3",
                        "  from radius 3: rings tried 1; candidates 24; cells tested 25; footprints tested 10",
                        "  ring 3: galaxies touched 1 (core); sectors touched 2 (core/0_1, core/1_1); candidates 24");
    }

    @Test
    void aFreshSearchCostsInLineWithTheRingsLengthAndKeepsToItsBudget() {
        for (int side : new int[] {1000, 100_000}) {
            var universe = open(UniverseFixtures.tiled(side, 1, 0.5, "1e-12"));
            settle(universe);
            long before = budget.total();
            var search = universe.beginSearch();
            for (budget.refill(500); !search.advance(); budget.refill(500)) {
                assertThat(budget.spent()).isBetween(500, 502);
            }
            // The ring at the edge of an even universe has two sides inside it.
            assertThat(budget.total() - before).isBetween(2L * side - 1, 21L * side / 10);
            assertThat(universe.cacheWeight()).isLessThan(2200);
        }
    }

    @Test
    void ringsThatHaveFilledAheadOfTheRadiusAreNotScannedAgain() {
        var universe = open(UniverseFixtures.tiled(100_000, 2, 0.1, "1"));
        for (int i = 0; i < 20_000; i++) {
            settle(universe);
            var report = universe.recentSearches().get(Math.min(i, 15));
            assertThat(report.cellsTested())
                    .isLessThan(8L * 20 * Math.max(20, report.winner().ring()));
        }
        assertThat(universe.recentSearches().get(15).ringsTried()).isGreaterThan(100);
    }

    @Test
    void emptySpaceCostsNothingInTheLargestUniverse() {
        int side = Integer.MAX_VALUE;
        var far = new Galaxy("far", new Footprint(side - 10, side - 10, 10, 10), new Tiled(side, side, 5, 1));
        var universe = open(UniverseFixtures.of(side, "0.1", far));

        assertThat(settle(universe).system().id()).isEqualTo("far/0_0/2147483637_2147483637");
        assertThat(budget.total()).isLessThan(30);
    }

    @Test
    void listedSectorsAwayFromTheRingAreNotTested() {
        var sectors = IntStream.range(0, 10_000)
                .mapToObj(i -> new Sector("s" + i, new Footprint(i % 100 * 10, i / 100 * 10, 10, 10), 1, 1))
                .toList();
        var universe = open(UniverseFixtures.of(
                1000, "0.1", new Galaxy("g", new Footprint(0, 0, 1000, 1000), new Listed(sectors))));
        settle(universe);

        assertThat(universe.footprintsTested()).isBetween(4L, 400L);
    }

    @Test
    void whatIsRememberedStaysWithinItsBound() {
        var universe = new Universe(
                UniverseFixtures.tiled(2000, 1, 1, "0.01"),
                42,
                dirtyTracker,
                budget,
                new RingCandidateFinder.CacheLimits(50, 400));
        for (int i = 0; i < 2000; i++) {
            settle(universe);
            assertThat(universe.cacheWeight()).isBetween(1L, 400L);
        }
    }

    private Universe open(UniverseDefinition definition) {
        return new Universe(definition, 42, dirtyTracker, budget);
    }

    private PlacementResult search(Universe universe) {
        var search = universe.beginSearch();
        do {
            budget.refill(50_000);
        } while (!search.advance());
        return search.placement();
    }

    private PlacementResult settle(Universe universe) {
        var placement = search(universe);
        universe.addHolding(placement.system());
        return placement;
    }
}
