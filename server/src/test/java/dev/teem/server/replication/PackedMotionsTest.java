package dev.teem.server.replication;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.protobuf.ByteString;
import dev.teem.client.PackedMotions;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.Motion;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.entity.Path;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Compares the packed form of motions with the plain form, which Protobuf decodes. */
class PackedMotionsTest {
    private static final float MAX_ROUNDING_DEGREES = 1 / 32f;

    private final Random dice = new Random(1);

    @Test
    void aPackedMotionIsThePlainMotionWithRoundedAngles() throws IOException {
        for (int round = 0; round < 2000; round++) {
            long id = Math.max(1, dice.nextLong() >>> (11 + dice.nextInt(53)));
            var path = anyPath();
            long tick = 95L + dice.nextInt(40);
            long region = Regions.of(round % 5 == 0 ? anyPosition() : path.at(tick));

            Motion plain = plain(id, path, tick);
            Motion packed = packed(region, id, path, tick);

            assertThat(withoutAngles(packed)).isEqualTo(withoutAngles(plain));
            assertThat(packed.getYaw()).isCloseTo(plain.getYaw(), within(MAX_ROUNDING_DEGREES));
            assertThat(packed.getPitch()).isCloseTo(plain.getPitch(), within(MAX_ROUNDING_DEGREES));
        }
    }

    @Test
    void anglesBeyondATurnLoseTheirWholeTurns() {
        assertThat(List.of(360f, -360f, 450f, -3690.5f, 0x1p40f, Float.MAX_VALUE))
                .map(yaw -> packed(Regions.key(0, 1, 0), 1, Path.standing(at(0, 0), 0, yaw, 0), 0)
                        .getYaw())
                .containsExactly(360f, -360f, 90f, -90.5f, 16f, 0f);
    }

    @Test
    void aCrowdsStepsTakeUnderHalfTheBytesForAClientThatAsks() {
        try (var fixture = new ReplicationFixture()) {
            var crowd =
                    IntStream.range(0, 12).mapToObj(i -> fixture.join("p" + i)).toList();
            for (var client : crowd) {
                client.actor.subscribe(1);
                client.actor.teleport(at(dice.nextInt(-8, 8), 70));
            }
            fixture.scene.runSeconds(1);
            var plain = crowd.get(0);
            var packed = crowd.get(1);
            packed.packedMotionBytes = 0;

            crowd.forEach(client -> client.actor.moveTo(client.actor.feet().plus(20, 0, 20)));
            fixture.scene.runTicks(1);

            assertThat(stepsIn(packed.frame())).hasSize(crowd.size()).isEqualTo(stepsIn(plain.frame()));
            assertThat(packed.packedMotionBytes).isBetween(1L, plain.frame().getSerializedSize() / 2L);
        }
    }

    private static List<Motion> stepsIn(Frame frame) {
        return frame.getMotionsList().stream()
                .map(PackedMotionsTest::withoutAngles)
                .sorted(Comparator.comparingLong(Motion::getId))
                .toList();
    }

    private static Motion plain(long id, Path path, long tick) throws IOException {
        var out = new Encoder();
        EntityEncoding.motion(out, Frame.MOTIONS_FIELD_NUMBER, id, path, tick);
        return Frame.parseFrom(out.toArray()).getMotions(0);
    }

    private static Motion packed(long region, long id, Path path, long tick) {
        var out = new Encoder();
        PackedMotionEncoding.region(out, region);
        PackedMotionEncoding.motion(out, region, id, path, tick);
        var frame = Frame.newBuilder().setPackedMotions(ByteString.copyFrom(out.toArray()));
        var motions = PackedMotions.unpack(frame.build()).getMotionsList();
        assertThat(motions).hasSize(1);
        return motions.get(0);
    }

    private static Motion withoutAngles(Motion motion) {
        return motion.toBuilder().clearYaw().clearPitch().build();
    }

    private Path anyPath() {
        float yaw = dice.nextFloat(-360, 360);
        if (dice.nextBoolean()) {
            return Path.standing(anyPosition(), 100, yaw, dice.nextInt(2) * dice.nextFloat(-90, 90));
        }
        var path = Path.builder(anyPosition(), 100);
        for (int legs = 1 + dice.nextInt(dice.nextBoolean() ? 3 : 80); legs > 0; legs--) {
            path.to(anyPosition(), 1 + dice.nextInt(dice.nextBoolean() ? 5 : 300));
        }
        return path.build(yaw);
    }

    private Position anyPosition() {
        return new Position(anyCoordinate(), anyCoordinate(), anyCoordinate());
    }

    private int anyCoordinate() {
        return dice.nextInt() >> (1 + dice.nextInt(31));
    }
}
