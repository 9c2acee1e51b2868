package dev.teem.server.replication;

import com.google.protobuf.CodedOutputStream;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.entity.Path;

/**
 * Writes the records of {@code Frame.packed_motions}, which is the compact form of a frame's motions. A record is a row
 * of varints without tags, and {@code docs/protocol.md} gives the format. Positions are relative to the last region
 * record, so every run of motions that is sent on its own must begin with a region record.
 */
final class PackedMotionEncoding {
    /** A region record has this in place of an entity's id. */
    private static final int REGION_RECORD = 0;

    private static final int HAS_PITCH = 1;
    private static final int HAS_ELAPSED = 2;
    private static final int FLAG_BITS = 2;
    private static final int ANGLE_UNITS_PER_DEGREE = 16;
    private static final int REGION_UNITS = Regions.BLOCKS * Position.BLOCK;

    private PackedMotionEncoding() {}

    static void region(Encoder out, long region) {
        out.varint(REGION_RECORD);
        signed(out, Regions.x(region));
        signed(out, Regions.y(region));
        signed(out, Regions.z(region));
    }

    /**
     * Writes the motion that {@link EntityEncoding#motion} would, with its angles rounded. The path may begin outside
     * the region, but then takes more bytes.
     */
    static void motion(Encoder out, long region, long id, Path path, long tick) {
        int leg = 0;
        long start = path.startTick();
        for (; leg < path.legCount() && start + path.ticks(leg) <= tick; leg++) {
            start += path.ticks(leg);
        }
        int legsLeft = path.legCount() - leg;
        long pauseTicks = legsLeft > 0 ? Math.max(0, start - tick) : 0;
        long elapsed = legsLeft > 0 ? Math.max(0, tick - start) : 0;
        int legs = legsLeft + (pauseTicks > 0 ? 1 : 0);
        int pitch = angleUnits(path.pitch());
        var from = path.at(start);

        out.varint(id);
        out.varint(legs << FLAG_BITS | (elapsed > 0 ? HAS_ELAPSED : 0) | (pitch != 0 ? HAS_PITCH : 0));
        out.varint(from.x() - Regions.x(region) * REGION_UNITS);
        out.varint(from.y() - Regions.y(region) * REGION_UNITS);
        out.varint(from.z() - Regions.z(region) * REGION_UNITS);
        signed(out, angleUnits(path.yaw()));
        if (pitch != 0) {
            signed(out, pitch);
        }
        if (elapsed > 0) {
            out.varint(elapsed);
        }
        if (pauseTicks > 0) {
            leg(out, 0, 0, 0, pauseTicks);
        }
        for (; leg < path.legCount(); leg++) {
            leg(out, path.dx(leg), path.dy(leg), path.dz(leg), path.ticks(leg));
        }
    }

    private static void leg(Encoder out, int dx, int dy, int dz, long ticks) {
        signed(out, dx);
        signed(out, dy);
        signed(out, dz);
        out.varint(ticks);
    }

    /** A client may report any finite angle. Whole turns are dropped, so that the result takes at most two bytes. */
    private static int angleUnits(float degrees) {
        // The remainder of floats is slow, and seldom needed.
        float withinTurn = Math.abs(degrees) <= 360 ? degrees : degrees % 360;
        return Math.round(withinTurn * ANGLE_UNITS_PER_DEGREE);
    }

    private static void signed(Encoder out, int value) {
        out.varint(Integer.toUnsignedLong(CodedOutputStream.encodeZigZag32(value)));
    }
}
