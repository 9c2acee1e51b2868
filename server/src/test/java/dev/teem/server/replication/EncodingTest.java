package dev.teem.server.replication;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.FieldDescriptor;
import dev.teem.client.Scope;
import dev.teem.content.Block;
import dev.teem.content.Cell;
import dev.teem.protocol.v1.Appear;
import dev.teem.protocol.v1.EntityState;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.Leg;
import dev.teem.protocol.v1.Motion;
import dev.teem.protocol.v1.Vanish;
import dev.teem.server.core.Scene;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.command.host.SetStateCommand;
import dev.teem.server.core.entity.AppearCause;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityField;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.entity.VanishCause;
import dev.teem.server.core.player.Warp;
import dev.teem.server.core.reservation.ClaimKey;
import dev.teem.server.core.reservation.ClaimPart;
import dev.teem.server.core.reservation.Outcome;
import dev.teem.server.core.terrain.Chunk;
import dev.teem.server.net.mapping.ProtoMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The hand encoding against Protobuf's own, byte for byte. */
class EncodingTest {
    private final Encoder out = new Encoder();

    @Test
    void motionsOfEverySize() {
        var dice = new Random(1);
        for (int round = 0; round < 500; round++) {
            long id = dice.nextLong() >>> (11 + dice.nextInt(53));
            var from = new Position(number(dice), number(dice), number(dice));
            float yaw = dice.nextInt(3) * -12.5f;
            var path = Path.builder(from, 100);
            var expected = Motion.newBuilder()
                    .setId(id)
                    .setFrom(ProtoMapper.position(from))
                    .setElapsed(3)
                    .setYaw(yaw);
            for (int legs = round % 100 == 0 ? 3000 : 1 + dice.nextInt(20); legs > 0; legs--) {
                var leg = Leg.newBuilder()
                        .setDx(number(dice))
                        .setDy(number(dice))
                        .setDz(number(dice))
                        .setTicks(4 + dice.nextInt(300));
                path.to(path.end().plus(leg.getDx(), leg.getDy(), leg.getDz()), leg.getTicks());
                expected.addLegs(leg);
            }

            out.clear();
            EntityEncoding.motion(out, Frame.MOTIONS_FIELD_NUMBER, id, path.build(yaw), 103);

            assertThat(out.toArray())
                    .isEqualTo(Frame.newBuilder().addMotions(expected).build().toByteArray());
        }
    }

    private static int number(Random dice) {
        return dice.nextInt() >> (1 + dice.nextInt(31));
    }

    @Test
    void aPathIsWhereTheServerHasItWheneverItIsSent() throws IOException {
        var path = Path.builder(at(-1, 0), 10)
                .to(at(-4, 1), 7)
                .to(at(-4, 1), 2)
                .to(at(2, -9), 11)
                .build(0);
        var drop = Entity.drop(5, "meat", 1, path);
        for (long sent = 8; sent < 35; sent++) {
            out.clear();
            out.unsigned(Frame.TICK_FIELD_NUMBER, sent);
            EntityEncoding.appear(out, drop, AppearCause.SCOPE, sent);
            var copy = new Scope();
            copy.apply(Frame.parseFrom(out.toArray()));

            for (long tick = sent; tick < 35; tick++) {
                assertThat(ProtoMapper.position(copy.entity(5).orElseThrow().positionAt(tick)))
                        .isEqualTo(path.at(tick));
            }
        }
    }

    @Test
    void anAppearanceAVanishAndAHit() {
        var scene = Scene.meadow();
        var post = scene.spawn("post", at(-7, 0));
        scene.host(new SetStateCommand(
                post.id(), 3, "wave", "Zoë ✓", null, null, null, Map.of("k", new Bytes(new byte[200]))));

        EntityEncoding.vanish(out, Frame.VANISHED_FIELD_NUMBER, 9, VanishCause.DECAYED);
        EntityEncoding.appear(out, post, AppearCause.RELEASED, scene.now());
        EntityEncoding.hit(out, Frame.HITS_FIELD_NUMBER, new Hit(post, 0, 300, 3, true, 0, false));

        var expected = Frame.newBuilder();
        expected.addVanishedBuilder().setId(9).setCause(Vanish.Cause.CAUSE_DECAYED);
        var appear = expected.addAppearedBuilder()
                .setId(post.id())
                .setKind(Appear.Kind.KIND_CREATURE)
                .setArchetype("post")
                .setCause(Appear.Cause.CAUSE_RELEASED);
        appear.getMotionBuilder()
                .setId(post.id())
                .setFrom(ProtoMapper.position(at(-7, 0)))
                .setYaw(post.path().yaw());
        appear.getStateBuilder()
                .setId(post.id())
                .setHealth(3)
                .setActivity("wave")
                .setName("Zoë ✓")
                .putAttributes("k", ByteString.copyFrom(new byte[200]));
        expected.addHitsBuilder().setId(post.id()).setAmount(300).setDealt(3).setFatal(true);
        assertThat(out.toArray()).isEqualTo(expected.build().toByteArray());
    }

    @Test
    void eachSentFieldIsWrittenAsTheEntityStateFieldOfItsName() throws IOException {
        var post = Scene.meadow().spawn("post", at(0, 0));
        var written = new ArrayList<String>(List.of("id"));

        for (var field : EntityField.SENT_STATE) {
            out.clear();
            EntityEncoding.stateField(out, post, field, Set.of("key"), 0);

            String name = field.name().toLowerCase(Locale.ROOT);
            assertThat(EntityState.parseFrom(out.toArray()).getAllFields().keySet())
                    .map(FieldDescriptor::getName)
                    .containsExactly(name);
            written.add(name);
        }

        assertThat(EntityState.getDescriptor().getFields())
                .map(FieldDescriptor::getName)
                .containsExactlyInAnyOrderElementsOf(written);
    }

    @Test
    void aChunkIsEncodedOnceWhereverItLies() {
        var stone = new Block("stone", true, true, false, false, 0, 0);
        var cells = new Block[Chunk.CELLS];
        Arrays.setAll(cells, index -> index < 300 || index == 4095 ? stone : Block.AIR);
        var chunk = Chunk.of(cells);
        var named = new ArrayList<Block>();
        var chunks = new ChunkEncoding(named::add, 1 << 20);

        var expected = Frame.newBuilder();
        for (int x = -1; x <= 0; x++) {
            chunks.chunk(out, x, 0, 2, chunk);
            expected.addChunksBuilder()
                    .setOrigin(ProtoMapper.cell(new Cell(16 * x, 0, 32)))
                    .addPalette("stone")
                    .addPalette("air")
                    .addAllRuns(List.of(0, 300, 1, 3795, 0, 1));
        }

        assertThat(out.toArray()).isEqualTo(expected.build().toByteArray());
        assertThat(named).containsExactly(stone, Block.AIR);
    }

    @Test
    void everyValueOfTheCoreHasANameOnTheWire() {
        assertThat(Outcome.values()).extracting(ProtoMapper::outcome).doesNotHaveDuplicates();
        assertThat(Refusal.Code.values())
                .extracting(code -> ProtoMapper.failure(new Refusal(code, "")).getCode())
                .doesNotHaveDuplicates();
        assertThat(Warp.Cause.values())
                .extracting(cause ->
                        ProtoMapper.warp(new Warp(1, "", at(0, 0), cause)).getCause())
                .doesNotHaveDuplicates();
        for (ClaimPart part : List.of(
                new ClaimPart.Whole(),
                new ClaimPart.Slot(0),
                new ClaimPart.Job(""),
                new ClaimPart.CellPart(Cell.ORIGIN))) {
            var key = new ClaimKey(7, "inn", part, "layer");
            assertThat(ProtoMapper.claimKey(ProtoMapper.claimKey(key))).isEqualTo(key);
        }
    }

    @Test
    void theChunkCacheForgetsTheOldestBeyondItsBytes() {
        var cells = new Block[Chunk.CELLS];
        Arrays.fill(cells, Block.AIR);
        cells[0] = new Block("stone", true, true, false, false, 0, 0);
        var made = Stream.generate(() -> Chunk.of(cells)).limit(500).toList();
        var chunks = new ChunkEncoding(block -> {}, 1 << 20);
        made.forEach(chunk -> chunks.chunk(out, 0, 0, 0, chunk));

        chunks.chunk(out, 0, 0, 0, made.get(400));
        assertThat(chunks.cacheMisses()).isEqualTo(500);
        chunks.chunk(out, 0, 0, 0, made.get(0));
        assertThat(chunks.cacheMisses()).isEqualTo(501);
    }
}
