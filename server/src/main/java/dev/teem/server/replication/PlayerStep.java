package dev.teem.server.replication;

import dev.teem.protocol.v1.Frame;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Entity;

/**
 * A player's move within one region, as {@link PlayerMotionThrottle} sends it on one tick. Each form of the motion is
 * encoded once, when the first client needs it, and returned as a slice of the shared {@link Encoder}.
 */
final class PlayerStep {
    private static final long UNWRITTEN = -1;

    final Entity player;
    final long region;
    final Position feet;

    /** Whether distant players are sent the step too. */
    final boolean toAll;

    /** Whether a viewer who has the player in scope was not sent the step. */
    boolean skipped;

    private final Encoder out;
    private final long tick;
    private long motion = UNWRITTEN;
    private long packedMotion = UNWRITTEN;
    private long regionAndPackedMotion;

    PlayerStep(Entity player, boolean toAll, Encoder out, long tick) {
        this.player = player;
        this.toAll = toAll;
        this.out = out;
        this.tick = tick;
        region = player.region();
        feet = player.positionAt(tick);
    }

    /** Returns the step as one of a frame's {@code motions}. */
    long motion() {
        if (motion == UNWRITTEN) {
            int start = out.size();
            EntityEncoding.motion(out, Frame.MOTIONS_FIELD_NUMBER, player.id(), player.path(), tick);
            motion = out.sliceFrom(start);
        }
        return motion;
    }

    /** Returns the step as a part of {@code packed_motions}. The first of a region's steps needs the region's record. */
    long packedMotion(boolean withRegion) {
        if (packedMotion == UNWRITTEN) {
            int regionStart = out.size();
            PackedMotionEncoding.region(out, region);
            int motionStart = out.size();
            PackedMotionEncoding.motion(out, region, player.id(), player.path(), tick);
            regionAndPackedMotion = out.sliceFrom(regionStart);
            packedMotion = out.sliceFrom(motionStart);
        }
        return withRegion ? regionAndPackedMotion : packedMotion;
    }
}
