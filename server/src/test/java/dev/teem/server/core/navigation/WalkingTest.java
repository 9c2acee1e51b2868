package dev.teem.server.core.navigation;

import static dev.teem.server.core.navigation.Paddock.at;
import static dev.teem.server.core.navigation.Paddock.exactly;
import static dev.teem.server.core.terrain.Plot.STONE;
import static dev.teem.server.core.terrain.Plot.WATER;
import static dev.teem.server.core.terrain.Plot.box;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Block;
import dev.teem.content.Cell;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Home;
import dev.teem.server.core.terrain.Plot;
import org.junit.jupiter.api.Test;

class WalkingTest {
    private final Plot plot = Plot.flat().load(box(-48, 0, -48, 47, 0, 47));
    private final Paddock paddock = new Paddock(plot);
    private final Navigator navigator = paddock.navigator;
    private final Entity boar = paddock.creature(1, 1, at(0.5, 64, 0.5));

    @Test
    void aStrollOnFlatGroundIsOneLegThatIsReportedOnTheTickItEnds() {
        assertThat(navigator.stroll(boar, at(6.5, 0, 8.5))).isTrue();
        assertThat(boar.path().legCount()).isEqualTo(1);

        paddock.run(49);
        assertThat(navigator.isWalking(boar)).isTrue();
        paddock.tick();

        assertThat(paddock.ends).containsExactly(new WalkEnd(boar, true));
        assertThat(paddock.where(boar)).isEqualTo(at(6.5, 64, 8.5));
        assertThat(paddock.budget.total()).isZero();
        assertThat(navigator.isIdle()).isTrue();
    }

    @Test
    void aStrollStopsShortOfWallsCliffsWaterAndMissingTerrain() {
        plot.fill(box(5, 64, -2, 5, 65, 2), STONE).fill(box(-9, 60, -2, -6, 63, 2), Block.AIR);
        plot.fill(box(-2, 63, 5, 2, 63, 8), WATER);

        navigator.stroll(boar, at(20, 0, 0.5));
        assertThat(boar.path().end()).isEqualTo(at(4.375, 64, 0.5));
        navigator.stroll(boar, at(-20, 0, 0.5));
        assertThat(boar.path().end()).isEqualTo(at(-4, 64, 0.5));
        navigator.stroll(boar, at(0.5, 0, 20));
        assertThat(boar.path().end()).isEqualTo(at(0.5, 64, 4));
        navigator.stroll(boar, at(0.5, 0, -4_000_000));
        assertThat(boar.path().end().cellZ()).isEqualTo(-48);
        assertThat(plot.loads).hasSize(1);

        navigator.place(boar, at(4.5, 64, 0.5));
        assertThat(navigator.stroll(boar, at(20, 0, 0.5))).isFalse();
    }

    @Test
    void speedHoldsOverManyShortLegsAndFollowsAChange() {
        for (int x = 2; x < 40; x += 6) {
            plot.fill(box(x, 64, -1, x + 1, 64, 1), STONE);
        }
        paddock.tick();
        Paddock.setSpeed(boar, 3, false);
        navigator.walk(boar, exactly(at(42.5, 64, 0.5)));
        assertThat(boar.path().legCount()).isGreaterThan(15);
        assertThat(boar.path().endTick() - paddock.now()).isBetween(279L, 283L);

        paddock.run(140);
        Paddock.setSpeed(boar, 6, false);
        navigator.retime(boar);
        assertThat(boar.path().endTick() - paddock.now()).isBetween(68L, 73L);

        Paddock.setSpeed(boar, 0, false);
        navigator.retime(boar);
        assertThat(paddock.awaitEnd(boar, () -> {})).isFalse();
        assertThat(navigator.stroll(boar, at(0, 0, 0))).isFalse();
    }

    @Test
    void aBodyPassesAGapAsWideAsItselfAndNoNarrower() {
        plot.fill(box(-9, 64, -9, 9, 66, 9), STONE).fill(box(-4, 64, -4, 4, 66, 4), Block.AIR);
        plot.fill(box(5, 64, 3, 9, 65, 3), Block.AIR);
        var ox = paddock.creature(2, 2, at(-2, 64, -2));

        assertThat(paddock.reaches(boar, exactly(at(15.3, 64, -6.1)))).isTrue();
        assertThat(paddock.where(boar)).isEqualTo(at(15.3, 64, -6.1));
        assertThat(boar.path().legCount()).isLessThan(6);
        assertThat(paddock.reaches(ox, exactly(at(15, 64, -6)))).isFalse();

        plot.fill(box(5, 64, 2, 9, 65, 2), Block.AIR);
        assertThat(paddock.reaches(ox, exactly(at(15, 64, -6)))).isTrue();
    }

    @Test
    void aGoalOfAnyHeightMeansItsFloorAndOneAgainstAWallMeansBesideIt() {
        plot.fill(box(9, 64, -2, 9, 66, 2), STONE);

        assertThat(paddock.reaches(boar, exactly(at(3, 200, 3)))).isTrue();
        assertThat(paddock.reaches(boar, exactly(at(4, 0, 4)))).isTrue();
        assertThat(paddock.where(boar)).isEqualTo(at(4, 64, 4));
        assertThat(paddock.reaches(boar, exactly(at(8.9, 64, 0.5)))).isTrue();
        assertThat(paddock.where(boar)).isEqualTo(at(8.5, 64, 0.5));
        assertThat(paddock.reaches(boar, exactly(at(9.5, 64, 0.5)))).isFalse();
    }

    @Test
    void aWalkEndsOnceItIsNearEnough() {
        var goal = new Goal(at(10.5, 64, 0.5), 2, Urgency.URGENT, false, 100);

        assertThat(paddock.reaches(boar, goal)).isTrue();
        assertThat(paddock.where(boar).distance(goal.to())).isBetween(1.5, 2.0);
        var path = boar.path();
        assertThat(paddock.reaches(boar, goal)).isTrue();
        assertThat(boar.path()).isEqualTo(path);
    }

    @Test
    void theLeashHoldsStrollsAndDetoursButLetsAStrayComeBack() {
        var home = new Home(new Cell(0, 64, 0), 10);
        boar.setHome(home);
        plot.fill(box(3, 64, -12, 3, 66, 12), STONE);

        navigator.stroll(boar, at(-30, 64, 7));
        assertThat(boar.path().end().groundDistance(at(0.5, 0, 0.5))).isBetween(9.9, 10.0);
        assertThat(paddock.reaches(boar, exactly(at(6.5, 64, 0.5)))).isFalse();
        assertThat(paddock.reaches(boar, new Goal(at(6.5, 64, 0.5), 0, Urgency.URGENT, false, 2000)))
                .isTrue();

        navigator.place(boar, at(-20.5, 64, 0.5));
        assertThat(navigator.stroll(boar, at(-30, 64, 0.5))).isFalse();
        assertThat(navigator.stroll(boar, at(-15, 64, 3))).isTrue();
    }

    @Test
    void aCreatureWadesOutOfWaterButNeverIn() {
        plot.fill(box(-3, 63, -3, 3, 63, 3), WATER);
        paddock.run(20);
        assertThat(paddock.where(boar)).isEqualTo(at(0.5, 63, 0.5));

        assertThat(paddock.reaches(boar, exactly(at(8.5, 64, 0.5)))).isTrue();
        assertThat(paddock.reaches(boar, exactly(at(0.5, 63, 0.5)))).isFalse();
    }

    @Test
    void aFlyerHoversAndFliesStraightUntilItDies() {
        Paddock.setSpeed(boar, 4, true);

        assertThat(paddock.reaches(boar, exactly(at(9, 80, 3)))).isTrue();
        assertThat(boar.path().legCount()).isEqualTo(1);
        navigator.settle(boar);
        paddock.run(40);
        assertThat(paddock.where(boar)).isEqualTo(at(9, 80, 3));

        navigator.walk(boar, exactly(at(30, 80, 3)));
        paddock.entities.setHealth(boar, 0);
        navigator.settle(boar);
        paddock.run(40);
        assertThat(paddock.where(boar)).isEqualTo(at(9, 64, 3));
    }

    @Test
    void aFlyerGoesOverAWallAndWalksWhereThereIsARoof() {
        Paddock.setSpeed(boar, 4, true);
        plot.fill(box(5, 64, -40, 5, 90, 40), STONE);

        assertThat(paddock.reaches(boar, exactly(at(9.5, 70, 0.5)))).isTrue();
        assertThat(paddock.where(boar)).isEqualTo(at(9.5, 70, 0.5));
        assertThat(paddock.budget.total()).as("nodes searched").isZero();

        plot.fill(box(6, 72, -9, 30, 72, 9), STONE).fill(box(15, 64, -2, 15, 71, 2), STONE);
        assertThat(paddock.reaches(boar, exactly(at(20.5, 64, 0.5)))).isTrue();
        assertThat(paddock.where(boar)).isEqualTo(at(20.5, 64, 0.5));
    }

    @Test
    void anEditReplansTheWalkThatItCutsAndEndsTheStroll() {
        var sow = paddock.creature(1, 1, at(0.5, 64, 2.5));
        var bystander = paddock.creature(1, 1, at(0.5, 64, 9.5));
        navigator.walk(boar, exactly(at(140.5, 64, 0.5)));
        paddock.run(5);
        navigator.stroll(sow, at(20, 64, 2.5));
        navigator.stroll(bystander, at(20, 64, 9.5));
        var undisturbed = bystander.path();

        plot.fill(box(10, 64, 2, 10, 66, 4), STONE).fill(box(130, 64, -4, 130, 66, 4), STONE);
        paddock.tick();

        assertThat(paddock.ends).containsExactly(new WalkEnd(sow, false));
        assertThat(bystander.path()).isEqualTo(undisturbed);
        assertThat(paddock.awaitEnd(boar, () -> {})).isTrue();
    }

    @Test
    void whatLosesItsFloorFallsUnlessItIsCarried() {
        var bone = paddock.drop(at(3.5, 64, 0.5));
        var carrier = paddock.creature(1, 1, at(4.75, 64, 0.5));
        var carried = paddock.drop(at(4.75, 64, 0.5));
        paddock.entities.setCargo(carrier, carried);

        plot.fill(box(0, 50, 0, 4, 63, 0), Block.AIR);
        paddock.run(5);
        plot.set(3, 55, 0, STONE);
        paddock.run(40);

        assertThat(paddock.where(boar)).isEqualTo(at(0.5, 50, 0.5));
        assertThat(paddock.where(bone)).isEqualTo(at(3.5, 56, 0.5));
        assertThat(paddock.where(carried)).isEqualTo(at(4.75, 64, 0.5));
        assertThat(paddock.ends).isEmpty();
        assertThat(navigator.isIdle()).isTrue();
    }

    @Test
    void aBuriedBodyGoesToTheNearestRoom() {
        plot.fill(box(-5, 64, -5, 0, 70, 5), STONE);
        paddock.tick();
        assertThat(paddock.where(boar)).isEqualTo(at(1.5, 64, 0.5));

        navigator.place(boar, at(20.5, -7, 20.5));
        assertThat(paddock.where(boar)).isEqualTo(at(20.5, 64, 20.5));
    }

    @Test
    void aWalkAskedForWhileSettlingStartsAfterTheTerrainAndTheFall() {
        navigator.place(boar, at(500.5, 80, 500.5));

        assertThat(paddock.reaches(boar, exactly(at(540, 64, 500)))).isTrue();
        assertThat(boar.path().from()).isEqualTo(at(500.5, 64, 500.5));
        assertThat(boar.path().legCount()).isEqualTo(1);
    }

    @Test
    void aWalkGivesUpOnTerrainThatHasNotComeInTenSeconds() {
        paddock.answersLoads = false;
        assertThat(paddock.reaches(boar, exactly(at(60, 64, 0)))).isFalse();
        assertThat(paddock.now()).isBetween(200L, 230L);

        navigator.place(boar, at(500, 64, 500));
        assertThat(paddock.reaches(boar, exactly(at(501, 64, 500)))).isFalse();
        assertThat(paddock.now()).isBetween(400L, 450L);
    }

    @Test
    void aLongWalkKeepsItsTerrainResident() {
        navigator.walk(boar, exactly(at(300, 64, 200)));

        assertThat(paddock.awaitEnd(boar, () -> plot.terrain.evictIdle(region -> false)))
                .isTrue();
        assertThat(plot.terrain.column(0, 0)).isNull();
    }

    @Test
    void aStoppedOrReplacedWalkIsNotReported() {
        navigator.walk(boar, exactly(at(4_000_000, 64, 0)));
        navigator.walk(boar, exactly(at(9, 64, 0)));
        paddock.run(10);
        var here = paddock.where(boar);
        navigator.stop(boar);
        paddock.run(100);

        assertThat(paddock.ends).isEmpty();
        assertThat(paddock.where(boar)).isEqualTo(here);
    }
}
