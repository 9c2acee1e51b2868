package dev.teem.client;

import com.google.protobuf.CodedInputStream;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.Leg;
import dev.teem.protocol.v1.Motion;
import dev.teem.protocol.v1.Position;
import java.io.IOException;

/**
 * Decodes {@code Frame.packed_motions}, the compact form of a frame's motions. A {@link TeemClient} does this before
 * its listeners see a frame, so only a program that reads a socket itself needs this class.
 */
public final class PackedMotions {
    private static final int HAS_PITCH = 1;
    private static final int HAS_ELAPSED = 2;
    private static final int FLAG_BITS = 2;
    private static final float ANGLE_UNITS_PER_DEGREE = 16;
    private static final int REGION_UNITS = 64 * 256;

    private final CodedInputStream in;

    // The lowest corner of the region that the last region record named.
    private int cornerX;
    private int cornerY;
    private int cornerZ;

    private PackedMotions(CodedInputStream in) {
        this.in = in;
    }

    /**
     * Returns the frame with its packed motions moved to the end of {@code motions}.
     *
     * @throws IllegalStateException if the packed motions do not decode
     */
    public static Frame unpack(Frame frame) {
        if (frame.getPackedMotions().isEmpty()) {
            return frame;
        }
        var unpacked = frame.toBuilder().clearPackedMotions();
        try {
            new PackedMotions(frame.getPackedMotions().newCodedInput()).readInto(unpacked);
        } catch (IOException e) {
            throw new IllegalStateException(
                    "the frame of tick " + frame.getTick() + " has packed motions that do not decode", e);
        }
        return unpacked.build();
    }

    private void readInto(Frame.Builder frame) throws IOException {
        while (!in.isAtEnd()) {
            long id = in.readUInt64();
            if (id == 0) {
                cornerX = in.readSInt32() * REGION_UNITS;
                cornerY = in.readSInt32() * REGION_UNITS;
                cornerZ = in.readSInt32() * REGION_UNITS;
            } else {
                frame.addMotions(readMotion(id));
            }
        }
    }

    private Motion readMotion(long id) throws IOException {
        int header = in.readUInt32();
        var from = Position.newBuilder()
                .setX(cornerX + in.readInt32())
                .setY(cornerY + in.readInt32())
                .setZ(cornerZ + in.readInt32())
                .build();
        var motion = Motion.newBuilder().setId(id).setFrom(from).setYaw(readAngle());
        if ((header & HAS_PITCH) != 0) {
            motion.setPitch(readAngle());
        }
        if ((header & HAS_ELAPSED) != 0) {
            motion.setElapsed(in.readUInt32());
        }
        for (int legs = header >>> FLAG_BITS; legs > 0; legs--) {
            motion.addLegs(Leg.newBuilder()
                    .setDx(in.readSInt32())
                    .setDy(in.readSInt32())
                    .setDz(in.readSInt32())
                    .setTicks(in.readUInt32()));
        }
        return motion.build();
    }

    private float readAngle() throws IOException {
        return (float) in.readSInt32() / ANGLE_UNITS_PER_DEGREE;
    }
}
