package dev.teem.server.core.reservation;

import static dev.teem.server.core.reservation.Outcome.DENIED_BACKING_OFF;
import static dev.teem.server.core.reservation.Outcome.DENIED_GONE;
import static dev.teem.server.core.reservation.Outcome.DENIED_NOT_HELD;
import static dev.teem.server.core.reservation.Outcome.DENIED_OUTSCORED;
import static dev.teem.server.core.reservation.Outcome.DENIED_TAKEN;
import static dev.teem.server.core.reservation.Outcome.DENIED_THROTTLED;
import static dev.teem.server.core.reservation.Outcome.GRANTED;
import static dev.teem.server.core.reservation.Outcome.LOST_EXPIRED;
import static dev.teem.server.core.reservation.Outcome.LOST_HOLDER_GONE;
import static dev.teem.server.core.reservation.Outcome.LOST_TARGET_GONE;
import static dev.teem.server.core.reservation.Outcome.RELEASED;
import static dev.teem.server.core.reservation.Outcome.RENEWED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.entity.Appearance;
import dev.teem.server.core.entity.Entities;
import dev.teem.server.core.entity.Entity;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReservationsTest {
    private static final int SECOND = Yard.TICK_RATE;

    private final Yard yard = new Yard();
    private final Reservations table = yard.table;
    private final long rex = yard.pet();
    private final long fay = yard.pet();
    private final long kit = yard.pet();
    private final ClaimKey bone = yard.bone();

    @Test
    void theHighestScoreWinsAndThenTheLowestId() {
        var requests = List.of(yard.claim(kit, bone, 5), yard.claim(fay, bone, 5), yard.claim(rex, bone, 4));
        assertThat(requests).noneMatch(Request::isSettled);
        yard.run(1);

        assertThat(requests).extracting(Request::outcome).containsExactly(DENIED_OUTSCORED, GRANTED, DENIED_OUTSCORED);
        assertThat(yard.counts.of(DENIED_OUTSCORED)).isEqualTo(2);
    }

    @Test
    void whatIsHeldIsNeverTakenAway() {
        yard.ask(fay, bone);
        var better = yard.claim(rex, bone, Integer.MAX_VALUE);
        yard.run(1);

        assertThat(better.outcome()).isEqualTo(DENIED_TAKEN);
        assertThat(table.holdersOf(bone)).containsExactly(fay);
    }

    @Test
    void aWholeAdmitsItsCapacityAndKeepsOthersFromItsPartsOnThatLayerOnly() {
        long ox = yard.beast(2);
        var reins = new ClaimKey(ox, "", new Part.Job("reins"), "");

        assertThat(yard.ask(rex, ClaimKey.whole(ox))).isEqualTo(GRANTED);
        assertThat(yard.ask(fay, ClaimKey.whole(ox))).isEqualTo(GRANTED);
        assertThat(yard.ask(kit, ClaimKey.whole(ox))).isEqualTo(DENIED_TAKEN);
        assertThat(yard.ask(kit, reins)).isEqualTo(DENIED_TAKEN);
        assertThat(yard.ask(kit, new ClaimKey(ox, "", reins.part(), "night"))).isEqualTo(GRANTED);
    }

    @Test
    void aClaimThatIsNotRenewedEndsWithItsLeaseAndALateReleaseSparesTheNextHolder() {
        yard.ask(rex, bone);
        yard.run(30 * SECOND - 1);
        assertThat(table.holds(rex, bone)).isTrue();
        assertThat(table.isIdle()).isFalse();

        assertThat(yard.ask(fay, bone)).isEqualTo(GRANTED);
        assertThat(yard.losses).containsExactly(new ClaimLost(rex, bone, LOST_EXPIRED));
        assertThat(yard.settle(Action.RELEASE, rex, bone, 0)).isEqualTo(DENIED_NOT_HELD);
        assertThat(yard.settle(Action.RENEW, rex, bone, 0)).isEqualTo(DENIED_NOT_HELD);
        assertThat(table.holdersOf(bone)).containsExactly(fay);
    }

    @Test
    void aHolderThatChangesTaskHandsOverInTheSameTick() {
        yard.ask(rex, bone);
        var next = yard.claim(fay, bone, 0);

        assertThat(yard.settle(Action.RELEASE, rex, bone, 0)).isEqualTo(RELEASED);
        assertThat(next.outcome()).isEqualTo(GRANTED);
        assertThat(yard.losses).isEmpty();
    }

    @Test
    void aRenewalOnTheLastTickSavesALeaseAndMayShortenIt() {
        yard.settle(Action.CLAIM, rex, bone, 1);
        assertThat(yard.settle(Action.RENEW, rex, bone, Integer.MAX_VALUE)).isEqualTo(RENEWED);
        assertThat(table.heldBy(rex)).containsExactly(new Claim(rex, bone, 2L + Integer.MAX_VALUE));
        yard.run(200 * SECOND);

        assertThat(yard.settle(Action.CLAIM, rex, bone, 3)).isEqualTo(RENEWED);
        yard.run(3);
        assertThat(table.holdsAny(rex)).isFalse();
        assertThat(table.isIdle()).isTrue();
    }

    @Test
    void aRemovedHolderLosesEverythingAtOnceAndItsLateReleaseSparesTheNextHolder() {
        yard.ask(rex, bone);
        yard.remove(rex);
        assertThat(yard.losses).containsExactly(new ClaimLost(rex, bone, LOST_HOLDER_GONE));

        assertThat(yard.ask(fay, bone)).isEqualTo(GRANTED);
        assertThat(yard.settle(Action.RELEASE, rex, bone, 0)).isEqualTo(DENIED_GONE);
        assertThat(table.holdersOf(bone)).containsExactly(fay);
        assertThat(table.traceOf(rex)).isNull();
    }

    @Test
    void theTableEndsEmptyWhenTheHolderThenTheTargetVanishWithRivalsWaiting() {
        yard.ask(rex, bone);
        yard.claim(fay, bone, 0);
        yard.claim(kit, bone, 0);
        yard.kill(rex);
        yard.run(1);
        assertThat(table.holdersOf(bone)).containsExactly(fay);

        yard.remove(bone.target());
        assertThat(yard.ask(kit, bone)).isEqualTo(DENIED_GONE);
        assertThat(yard.losses).extracting(ClaimLost::outcome).containsExactly(LOST_HOLDER_GONE, LOST_TARGET_GONE);
        assertThat(table.size()).isZero();
    }

    @Test
    void aClaimIsLostOnceWhenBothVanishInOneTick() {
        yard.ask(rex, bone);
        var rival = yard.claim(fay, bone, 0);
        yard.remove(bone.target());
        yard.kill(rex);
        yard.remove(rex);
        yard.run(31 * SECOND);

        assertThat(rival.outcome()).isEqualTo(DENIED_GONE);
        assertThat(yard.losses).hasSize(1);
        assertThat(table.all()).isEmpty();
    }

    @Test
    void aCorpseIsStillATargetButOnlyTheLivingOfThisSpaceHold() {
        var elsewhere = new Entities("cave", yard.clock, yard.directory, event -> {});
        var visitor = Entity.player(99, "human", yard.somewhere());
        elsewhere.setHealth(visitor, 10);
        elsewhere.add(visitor, Appearance.JOINED);
        yard.ask(rex, ClaimKey.whole(fay));
        yard.kill(fay);

        assertThat(yard.ask(fay, bone)).isEqualTo(DENIED_GONE);
        assertThat(yard.ask(bone.target(), ClaimKey.whole(kit))).isEqualTo(DENIED_GONE);
        assertThat(yard.ask(visitor.id(), bone)).isEqualTo(DENIED_GONE);
        assertThat(yard.ask(rex, ClaimKey.whole(visitor.id()))).isEqualTo(DENIED_GONE);
        assertThat(table.holds(rex, ClaimKey.whole(fay))).isTrue();
    }

    @Test
    void onlyAHoldersFourBestClaimsCompeteWithTiesByKey() {
        var requests = IntStream.of(1, 9, 5, 5, 7, 8)
                .mapToObj(score -> yard.claim(rex, yard.bone(), score))
                .toList();
        yard.run(1);

        assertThat(requests)
                .extracting(Request::outcome)
                .containsExactly(DENIED_THROTTLED, GRANTED, GRANTED, DENIED_THROTTLED, GRANTED, GRANTED);
        assertThat(yard.ask(rex, requests.get(0).key())).isEqualTo(GRANTED);
    }

    @Test
    void theWaitDoublesFromTwoSecondsToSixteen() {
        table.occupy(rex, bone);
        yard.ask(fay, bone);

        assertThat(IntStream.range(0, 5).map(denial -> ticksUntilHeardAgain()))
                .containsExactly(2 * SECOND, 4 * SECOND, 8 * SECOND, 16 * SECOND, 16 * SECOND);
    }

    @Test
    void aMinuteWithoutAskingResetsTheWait() {
        table.occupy(rex, bone);
        yard.ask(fay, bone);
        yard.run(60 * SECOND - 2);
        yard.ask(fay, bone);
        assertThat(ticksUntilHeardAgain()).isEqualTo(4 * SECOND);

        yard.run(60 * SECOND - 1);
        yard.ask(fay, bone);
        assertThat(ticksUntilHeardAgain()).isEqualTo(2 * SECOND);
    }

    @Test
    void aGrantResetsTheWait() {
        table.occupy(rex, bone);
        yard.ask(fay, bone);
        table.vacate(rex, bone);
        ticksUntilHeardAgain();
        assertThat(yard.settle(Action.RELEASE, fay, bone, 0)).isEqualTo(RELEASED);

        table.occupy(rex, bone);
        yard.ask(fay, bone);
        assertThat(ticksUntilHeardAgain()).isEqualTo(2 * SECOND);
    }

    @Test
    void aPatientKeepsItsBedUntilItIsVacated() {
        var bed = ClaimKey.bed("clinic", 0);
        table.openBuilding("clinic");
        yard.ask(rex, bed);

        assertThat(table.occupy(fay, bed)).isFalse();
        assertThat(table.occupy(rex, bed)).isTrue();
        assertThat(yard.settle(Action.RENEW, rex, bed, 1)).isEqualTo(RENEWED);
        assertThat(yard.settle(Action.RELEASE, rex, bed, 0)).isEqualTo(DENIED_NOT_HELD);
        yard.run(120 * SECOND);
        assertThat(table.all()).containsExactly(new Claim(rex, bed, Claim.NEVER));
        assertThat(table.isIdle()).isTrue();

        table.vacate(rex, bed);
        assertThat(table.isFull(bed)).isFalse();
    }

    @Test
    void aClosedBuildingLosesItsClaimsEvenInASpaceThatWasIdle() {
        var bed = ClaimKey.bed("clinic", 0);
        table.openBuilding("clinic");
        table.occupy(rex, bed);
        table.closeBuilding("clinic");

        assertThat(table.isIdle()).isFalse();
        assertThat(yard.ask(fay, bed)).isEqualTo(DENIED_GONE);
        assertThat(yard.losses).containsExactly(new ClaimLost(rex, bed, LOST_TARGET_GONE));
    }

    @Test
    void aHoldersTraceTellsItsStory() {
        yard.settle(Action.CLAIM, rex, bone, 1);
        yard.run(1);

        assertThat(table.traceOf(rex).entries())
                .extracting(entry -> entry.tick() + " " + entry.decision().describe())
                .containsExactly("1 claim entity 4 with score 0: granted", "2 entity 4: lost, the lease ran out");
    }

    /** Fay asks on every tick until she is no longer told to wait. */
    private int ticksUntilHeardAgain() {
        int ticks = 1;
        while (yard.ask(fay, bone) == DENIED_BACKING_OFF) {
            ticks++;
        }
        return ticks;
    }
}
