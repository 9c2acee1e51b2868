package dev.teem.client;

import com.google.protobuf.ByteString;
import dev.teem.protocol.v1.Appear;
import dev.teem.protocol.v1.Catalog;
import dev.teem.protocol.v1.Cell;
import dev.teem.protocol.v1.Chunk;
import dev.teem.protocol.v1.EntityState;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.Motion;
import dev.teem.protocol.v1.ServerMessage;
import java.util.List;
import java.util.Random;

/** Generates random frames that are valid for the present state of a client's {@link Scope}. */
final class RandomFrames {
    private static final List<String> NAMES = List.of("air", "stone", "sand", "gold");
    private static final long MAX_ID = (1L << 53) - 1;

    private final Random random;

    RandomFrames(long seed) {
        random = new Random(seed);
    }

    /** Returns a frame or, now and then, a new catalog. */
    ServerMessage nextMessageFor(Scope scope) {
        var message = ServerMessage.newBuilder();
        return (random.nextInt(10) == 0 ? message.setCatalog(catalog()) : message.setFrame(nextFrameFor(scope)))
                .build();
    }

    private Catalog catalog() {
        var catalog = Catalog.newBuilder();
        for (int i = 0; i < NAMES.size(); i++) {
            catalog.putArchetypes(
                    name(),
                    Catalog.Archetype.newBuilder()
                            .setMaxHealth(random.nextInt(1, 100))
                            .build());
        }
        return catalog.build();
    }

    private Frame nextFrameFor(Scope scope) {
        var frame = Frame.newBuilder().setTick(scope.tick() + random.nextInt(1, 4));
        frame.putInventory(name(), random.nextInt(3));
        if (random.nextInt(100) == 0) {
            frame.getWarpBuilder().setId(random.nextInt(100)).setSpace(name());
            frame.getStatsBuilder().setArmor(random.nextInt(5));
            return frame.setReset(true).build();
        }
        for (long id = MAX_ID - 200; id <= MAX_ID; id++) {
            addEntityUpdate(frame, id, scope.entity(id).isPresent());
        }
        var cell = new Point(random.nextInt(-32, 32), random.nextInt(-16, 16), random.nextInt(-16, 16)).cell();
        if (scope.block(cell).isEmpty()) {
            frame.addChunks(chunk(ChunkCopy.originOf(cell)));
        } else if (random.nextInt(8) == 0) {
            frame.addDroppedChunks(ChunkCopy.originOf(cell));
        } else {
            frame.addBlockChangesBuilder().setCell(cell).setBlock(name());
        }
        return frame.build();
    }

    private void addEntityUpdate(Frame.Builder frame, long id, boolean known) {
        int roll = random.nextInt(40);
        if (known && roll < 2) {
            frame.addVanishedBuilder().setId(id);
        }
        if (known ? roll == 0 : roll < 20) {
            frame.addAppearedBuilder()
                    .setId(id)
                    .setKind(Appear.Kind.forNumber(random.nextInt(1, 4)))
                    .setArchetype(name())
                    .setMotion(motion(id))
                    .setState(state(id));
        } else if (known && roll >= 36) {
            frame.addMotions(motion(id));
        } else if (known && roll >= 30) {
            frame.addChanges(state(id));
        }
    }

    private Motion motion(long id) {
        var motion = Motion.newBuilder().setId(id).setElapsed(random.nextInt(5));
        motion.getFromBuilder().setX(within(1_000_000_000)).setY(within(5000)).setZ(within(1_000_000_000));
        for (int legs = random.nextInt(6); legs > 0; legs--) {
            motion.addLegsBuilder()
                    .setDx(within(3000))
                    .setDy(within(3))
                    .setDz(within(100_000))
                    .setTicks(random.nextInt(15));
        }
        return motion.build();
    }

    private EntityState state(long id) {
        var state = EntityState.newBuilder().setId(id);
        switch (random.nextInt(7)) {
            case 0 -> state.setHealth(random.nextInt(3)).setActivity(name());
            case 1 -> state.setOwner(random.nextBoolean() ? MAX_ID : 0).setName("Ræv " + name());
            case 2 -> state.setCarrying(random.nextInt(2)).setCount(random.nextInt(3));
            case 3 -> state.setMaxHealth(random.nextInt(1, 100));
            case 4, 5 -> state.putEffects(name(), effectTicks()).putEffects(name(), effectTicks());
            default -> state.putAttributes(name(), ByteString.copyFromUtf8(random.nextBoolean() ? name() : ""));
        }
        return state.build();
    }

    /** Returns 0, which ends an effect, a short time, or any unsigned 32-bit number. */
    private int effectTicks() {
        return switch (random.nextInt(3)) {
            case 0 -> 0;
            case 1 -> random.nextInt(1, 100);
            default -> random.nextInt();
        };
    }

    private Chunk chunk(Cell origin) {
        var chunk = Chunk.newBuilder().setOrigin(origin).addAllPalette(NAMES);
        for (int left = 4096; left > 0; ) {
            int length = Math.min(left, random.nextInt(40));
            chunk.addRuns(random.nextInt(NAMES.size())).addRuns(length);
            left -= length;
        }
        return chunk.build();
    }

    private int within(int bound) {
        return random.nextInt(-bound, bound);
    }

    private String name() {
        return NAMES.get(random.nextInt(NAMES.size()));
    }
}
