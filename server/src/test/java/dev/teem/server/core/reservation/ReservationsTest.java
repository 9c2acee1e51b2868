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

import dev.teem.server.core.entity.AppearCause;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityStore;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReservationsTest {
    private static final int SECOND = ReservationFixture.TICK_RATE;

    private final ReservationFixture fixture = new ReservationFixture();
    private final Reservations table = fixture.table;
    private final long rex = fixture.pet();
    private final long fay = fixture.pet();
    private final long kit = fixture.pet();
    private final ClaimKey bone = fixture.bone();

    @Test
    void theHighestScoreWinsAndThenTheLowestId() {
        var requests = List.of(fixture.claim(kit, bone, 5), fixture.claim(fay, bone, 5), fixture.claim(rex, bone, 4));
        assertThat(requests).noneMatch(ClaimRequest::isComplete);
        fixture.run(1);

        assertThat(requests)
                .extracting(ClaimRequest::outcome)
                .containsExactly(DENIED_OUTSCORED, GRANTED, DENIED_OUTSCORED);
        assertThat(fixture.counts.of(DENIED_OUTSCORED)).isEqualTo(2);
    }

    @Test
    void whatIsHeldIsNeverTakenAway() {
        fixture.claimAndResolve(fay, bone);
        var better = fixture.claim(rex, bone, Integer.MAX_VALUE);
        fixture.run(1);

        assertThat(better.outcome()).isEqualTo(DENIED_TAKEN);
        assertThat(table.holdersOf(bone)).containsExactly(fay);
    }

    @Test
    void aWholeAdmitsItsCapacityAndKeepsOthersFromItsPartsOnThatLayerOnly() {
        long ox = fixture.reservableCreature(2);
        var reins = new ClaimKey(ox, "", new ClaimPart.Job("reins"), "");

        assertThat(fixture.claimAndResolve(rex, ClaimKey.whole(ox))).isEqualTo(GRANTED);
        assertThat(fixture.claimAndResolve(fay, ClaimKey.whole(ox))).isEqualTo(GRANTED);
        assertThat(fixture.claimAndResolve(kit, ClaimKey.whole(ox))).isEqualTo(DENIED_TAKEN);
        assertThat(fixture.claimAndResolve(kit, reins)).isEqualTo(DENIED_TAKEN);
        assertThat(fixture.claimAndResolve(kit, new ClaimKey(ox, "", reins.part(), "night")))
                .isEqualTo(GRANTED);
    }

    @Test
    void aClaimThatIsNotRenewedEndsWithItsLeaseAndALateReleaseSparesTheNextHolder() {
        fixture.claimAndResolve(rex, bone);
        fixture.run(30 * SECOND - 1);
        assertThat(table.holds(rex, bone)).isTrue();
        assertThat(table.isIdle()).isFalse();

        assertThat(fixture.claimAndResolve(fay, bone)).isEqualTo(GRANTED);
        assertThat(fixture.losses).containsExactly(new ClaimLost(rex, bone, LOST_EXPIRED));
        assertThat(fixture.postAndResolve(ClaimAction.RELEASE, rex, bone, 0)).isEqualTo(DENIED_NOT_HELD);
        assertThat(fixture.postAndResolve(ClaimAction.RENEW, rex, bone, 0)).isEqualTo(DENIED_NOT_HELD);
        assertThat(table.holdersOf(bone)).containsExactly(fay);
    }

    @Test
    void aHolderThatChangesTaskHandsOverInTheSameTick() {
        fixture.claimAndResolve(rex, bone);
        var next = fixture.claim(fay, bone, 0);

        assertThat(fixture.postAndResolve(ClaimAction.RELEASE, rex, bone, 0)).isEqualTo(RELEASED);
        assertThat(next.outcome()).isEqualTo(GRANTED);
        assertThat(fixture.losses).isEmpty();
    }

    @Test
    void aRenewalOnTheLastTickSavesALeaseAndMayShortenIt() {
        fixture.postAndResolve(ClaimAction.CLAIM, rex, bone, 1);
        assertThat(fixture.postAndResolve(ClaimAction.RENEW, rex, bone, Integer.MAX_VALUE))
                .isEqualTo(RENEWED);
        assertThat(table.heldBy(rex)).containsExactly(new Claim(rex, bone, 2L + Integer.MAX_VALUE));
        fixture.run(200 * SECOND);

        assertThat(fixture.postAndResolve(ClaimAction.CLAIM, rex, bone, 3)).isEqualTo(RENEWED);
        fixture.run(3);
        assertThat(table.holdsAny(rex)).isFalse();
        assertThat(table.isIdle()).isTrue();
    }

    @Test
    void aRemovedHolderLosesEverythingAtOnceAndItsLateReleaseSparesTheNextHolder() {
        fixture.claimAndResolve(rex, bone);
        fixture.remove(rex);
        assertThat(fixture.losses).containsExactly(new ClaimLost(rex, bone, LOST_HOLDER_GONE));

        assertThat(fixture.claimAndResolve(fay, bone)).isEqualTo(GRANTED);
        assertThat(fixture.postAndResolve(ClaimAction.RELEASE, rex, bone, 0)).isEqualTo(DENIED_GONE);
        assertThat(table.holdersOf(bone)).containsExactly(fay);
        assertThat(table.traceOf(rex)).isNull();
    }

    @Test
    void theTableEndsEmptyWhenTheHolderThenTheTargetVanishWithRivalsWaiting() {
        fixture.claimAndResolve(rex, bone);
        fixture.claim(fay, bone, 0);
        fixture.claim(kit, bone, 0);
        fixture.kill(rex);
        fixture.run(1);
        assertThat(table.holdersOf(bone)).containsExactly(fay);

        fixture.remove(bone.target());
        assertThat(fixture.claimAndResolve(kit, bone)).isEqualTo(DENIED_GONE);
        assertThat(fixture.losses).extracting(ClaimLost::outcome).containsExactly(LOST_HOLDER_GONE, LOST_TARGET_GONE);
        assertThat(table.size()).isZero();
    }

    @Test
    void aClaimIsLostOnceWhenBothVanishInOneTick() {
        fixture.claimAndResolve(rex, bone);
        var rival = fixture.claim(fay, bone, 0);
        fixture.remove(bone.target());
        fixture.kill(rex);
        fixture.remove(rex);
        fixture.run(31 * SECOND);

        assertThat(rival.outcome()).isEqualTo(DENIED_GONE);
        assertThat(fixture.losses).hasSize(1);
        assertThat(table.all()).isEmpty();
    }

    @Test
    void aCorpseIsStillATargetButOnlyTheLivingOfThisSpaceHold() {
        var elsewhere = new EntityStore("cave", fixture.clock, EntityStore.Listener.NONE, event -> {});
        var visitor = Entity.player(99, "human", fixture.standingAtOrigin());
        elsewhere.setHealth(visitor, 10);
        elsewhere.add(visitor, AppearCause.JOINED);
        fixture.claimAndResolve(rex, ClaimKey.whole(fay));
        fixture.kill(fay);

        assertThat(fixture.claimAndResolve(fay, bone)).isEqualTo(DENIED_GONE);
        assertThat(fixture.claimAndResolve(bone.target(), ClaimKey.whole(kit))).isEqualTo(DENIED_GONE);
        assertThat(fixture.claimAndResolve(visitor.id(), bone)).isEqualTo(DENIED_GONE);
        assertThat(fixture.claimAndResolve(rex, ClaimKey.whole(visitor.id()))).isEqualTo(DENIED_GONE);
        assertThat(table.holds(rex, ClaimKey.whole(fay))).isTrue();
    }

    @Test
    void onlyAHoldersFourBestClaimsCompeteWithTiesByKey() {
        var requests = IntStream.of(1, 9, 5, 5, 7, 8)
                .mapToObj(score -> fixture.claim(rex, fixture.bone(), score))
                .toList();
        fixture.run(1);

        assertThat(requests)
                .extracting(ClaimRequest::outcome)
                .containsExactly(DENIED_THROTTLED, GRANTED, GRANTED, DENIED_THROTTLED, GRANTED, GRANTED);
        assertThat(fixture.claimAndResolve(rex, requests.get(0).key())).isEqualTo(GRANTED);
    }

    @Test
    void theWaitDoublesFromTwoSecondsToSixteen() {
        table.occupy(rex, bone);
        fixture.claimAndResolve(fay, bone);

        assertThat(IntStream.range(0, 5).map(denial -> ticksUntilHeardAgain()))
                .containsExactly(2 * SECOND, 4 * SECOND, 8 * SECOND, 16 * SECOND, 16 * SECOND);
    }

    @Test
    void aMinuteWithoutAskingResetsTheWait() {
        table.occupy(rex, bone);
        fixture.claimAndResolve(fay, bone);
        fixture.run(60 * SECOND - 2);
        fixture.claimAndResolve(fay, bone);
        assertThat(ticksUntilHeardAgain()).isEqualTo(4 * SECOND);

        fixture.run(60 * SECOND - 1);
        fixture.claimAndResolve(fay, bone);
        assertThat(ticksUntilHeardAgain()).isEqualTo(2 * SECOND);
    }

    @Test
    void aGrantResetsTheWait() {
        table.occupy(rex, bone);
        fixture.claimAndResolve(fay, bone);
        table.vacate(rex, bone);
        ticksUntilHeardAgain();
        assertThat(fixture.postAndResolve(ClaimAction.RELEASE, fay, bone, 0)).isEqualTo(RELEASED);

        table.occupy(rex, bone);
        fixture.claimAndResolve(fay, bone);
        assertThat(ticksUntilHeardAgain()).isEqualTo(2 * SECOND);
    }

    @Test
    void aPatientKeepsItsBedUntilItIsVacated() {
        var bed = ClaimKey.bed("clinic", 0);
        table.openBuilding("clinic");
        fixture.claimAndResolve(rex, bed);

        assertThat(table.occupy(fay, bed)).isFalse();
        assertThat(table.occupy(rex, bed)).isTrue();
        assertThat(fixture.postAndResolve(ClaimAction.RENEW, rex, bed, 1)).isEqualTo(RENEWED);
        assertThat(fixture.postAndResolve(ClaimAction.RELEASE, rex, bed, 0)).isEqualTo(DENIED_NOT_HELD);
        fixture.run(120 * SECOND);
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
        assertThat(fixture.claimAndResolve(fay, bed)).isEqualTo(DENIED_GONE);
        assertThat(fixture.losses).containsExactly(new ClaimLost(rex, bed, LOST_TARGET_GONE));
    }

    @Test
    void aHoldersTraceTellsItsStory() {
        fixture.postAndResolve(ClaimAction.CLAIM, rex, bone, 1);
        fixture.run(1);

        assertThat(table.traceOf(rex).entries())
                .extracting(entry -> entry.tick() + " " + entry.decision().describe())
                .containsExactly("1 claim entity 4 with score 0: granted", "2 entity 4: lost, the lease ran out");
    }

    /** Fay asks on every tick until she is no longer told to wait. */
    private int ticksUntilHeardAgain() {
        int ticks = 1;
        while (fixture.claimAndResolve(fay, bone) == DENIED_BACKING_OFF) {
            ticks++;
        }
        return ticks;
    }
}
