package dev.teem.server.core.player;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.base.Size;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.sight.Gaze;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Applies the {@code View} messages in which clients report their position and view direction. A player who breaks the
 * movement rules is warped back.
 */
public final class Moves {
    private final Clock clock;
    private final Bodies bodies;
    private final Set<Visit> inTheAir = new LinkedHashSet<>();

    public Moves(Clock clock, Bodies bodies) {
        this.clock = clock;
        this.bodies = bodies;
    }

    /**
     * Applies one {@code View}, and returns a refusal if the move is not allowed. A view sent before the client saw the
     * latest warp is ignored. A dead player may look around but stays in place.
     */
    public @Nullable Refusal view(Visit visit, int seq, int warpId, Position claimed, Gaze gaze) {
        if (warpId != visit.warp.id()) {
            return null;
        }
        var parts = visit.space.parts();
        var from = visit.feet();
        var to = visit.body.isAlive() ? claimed : from;
        if (visit.body.isAlive()
                && !visit.stride.allows(from, to, visit.body.stats(), parts.terrain(), parts.footing())) {
            bodies.warp(visit, visit.space, from, Warp.Cause.CORRECTED);
            return Refusal.refused("The move is too fast or passes through a solid block.");
        }
        visit.viewSeq = seq;
        var path = visit.body.path();
        if (!to.equals(from) || gaze.yaw() != path.yaw() || gaze.pitch() != path.pitch()) {
            parts.entities().move(visit.body, Path.standing(to, clock.now(), gaze.yaw(), gaze.pitch()));
            parts.interest().follow(visit.body, to);
        }
        parts.sight().look(visit.body.id(), to, gaze);
        if (to.cellX() >> 4 != from.cellX() >> 4 || to.cellZ() >> 4 != from.cellZ() >> 4) {
            bodies.needTerrain(visit);
        }
        watchIfInTheAir(visit);
        return null;
    }

    void watchIfInTheAir(Visit visit) {
        if (visit.stride.isInTheAir()) {
            inTheAir.add(visit);
        }
    }

    /** Warps players who have hovered for too long back to the ground, whether or not they are still sending views. */
    void groundHangers() {
        inTheAir.removeIf(visit -> {
            if (!visit.isOver()
                    && visit.stride.hasHungTooLong()
                    && !visit.body.stats().fly()) {
                var foothold = visit.stride.lastFoothold();
                var footing = visit.space.parts().footing();
                var ground = footing.isHeld(Size.PLAYER, foothold) ? foothold : footing.landing(Size.PLAYER, foothold);
                visit.stride.restart(ground);
                bodies.warp(visit, visit.space, ground, Warp.Cause.CORRECTED);
            }
            return visit.isOver() || !visit.stride.isInTheAir();
        });
    }
}
