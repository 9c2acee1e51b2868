package dev.teem.server.net.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.player.Warp;
import dev.teem.server.core.reservation.Outcome;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The mapper finds these enum constants by name, which the compiler cannot check. */
class ProtoMapperTest {
    @ParameterizedTest
    @EnumSource
    void everyRefusalCodeIsOnTheWire(Refusal.Code code) {
        assertThat(ProtoMapper.code(code).getNumber()).isPositive();
    }

    @ParameterizedTest
    @EnumSource
    void everyWarpCauseIsOnTheWire(Warp.Cause cause) {
        assertThat(ProtoMapper.warp(new Warp(1, "meadow", Position.floorOf(0, 64, 0), cause))
                        .getCauseValue())
                .isPositive();
    }

    @ParameterizedTest
    @EnumSource
    void everyClaimOutcomeIsOnTheWire(Outcome outcome) {
        assertThat(ProtoMapper.outcome(outcome).getNumber()).isPositive();
    }
}
