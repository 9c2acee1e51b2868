package dev.teem.server.core.reservation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClaimLimitsTest {
    private final ReservationFixture fixture = new ReservationFixture();

    /** Has each holder claim so many new drops, four a tick. */
    private void hoard(List<Long> holders, int claims) {
        for (int held = 0; held < claims; held += 4) {
            for (long holder : holders) {
                for (int i = 0; i < 4; i++) {
                    fixture.table.post(ClaimAction.CLAIM, holder, fixture.bone(), 0, 1_000_000);
                }
            }
            fixture.run(1);
        }
    }

    private String lastDecisionOf(long holder) {
        var entries = fixture.table.traceOf(holder).entries();
        return entries.get(entries.size() - 1).decision().describe();
    }

    @Test
    void aHolderAtItsLimitIsThrottledAndKeepsWhatItHas() {
        long hoarder = fixture.pet();
        hoard(List.of(hoarder), Reservations.MAX_CLAIMS_PER_HOLDER);

        assertThat(fixture.claimAndResolve(hoarder, fixture.bone())).isEqualTo(Outcome.DENIED_THROTTLED);
        assertThat(lastDecisionOf(hoarder)).endsWith("a holder has at most 4096 claims");
        assertThat(fixture.claimAndResolve(
                        hoarder, fixture.table.heldBy(hoarder).get(0).key()))
                .isEqualTo(Outcome.RENEWED);
    }

    @Test
    void aFullSpaceStillGrantsAHoldersFirstClaims() {
        var hoarders = Stream.generate(fixture::pet).limit(64).toList();
        hoard(hoarders, Reservations.MAX_CLAIMS_PER_SPACE / 64);

        assertThat(fixture.claimAndResolve(hoarders.get(0), fixture.bone())).isEqualTo(Outcome.DENIED_THROTTLED);
        assertThat(lastDecisionOf(hoarders.get(0))).contains("65536 claims");
        assertThat(fixture.claimAndResolve(fixture.pet(), fixture.bone())).isEqualTo(Outcome.GRANTED);
    }

    @Test
    void onlySoManyDenialsAreRemembered() {
        var backOffs = new BackOffs(fixture.clock);
        var bone = fixture.bone();
        for (int holder = 0; holder <= BackOffs.MAX_WAITS; holder++) {
            backOffs.onDenied(holder, bone);
        }
        assertThat(backOffs.isWaiting(BackOffs.MAX_WAITS, bone)).isFalse();

        backOffs.resetAll(0);
        backOffs.onDenied(BackOffs.MAX_WAITS, bone);

        assertThat(backOffs.isWaiting(BackOffs.MAX_WAITS, bone)).isTrue();
    }
}
