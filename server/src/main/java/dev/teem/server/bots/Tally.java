package dev.teem.server.bots;

import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.Hit;
import dev.teem.protocol.v1.Warp;
import java.util.concurrent.atomic.AtomicLong;

/** What has happened to a troop's bots. Their event loop writes it, and any thread may read it. */
public final class Tally {
    private final AtomicLong frames = new AtomicLong();
    private final AtomicLong kills = new AtomicLong();
    private final AtomicLong deaths = new AtomicLong();
    private final AtomicLong gains = new AtomicLong();
    private final AtomicLong corrections = new AtomicLong();
    private final AtomicLong disconnections = new AtomicLong();

    void note(Frame frame, long player) {
        frames.incrementAndGet();
        for (Hit hit : frame.getHitsList()) {
            kills.addAndGet(hit.getFatal() && hit.getAttacker() == player ? 1 : 0);
            deaths.addAndGet(hit.getFatal() && hit.getId() == player ? 1 : 0);
        }
        if (!frame.getReset()) {
            gains.addAndGet(frame.getInventoryCount());
            corrections.addAndGet(frame.getWarp().getCause() == Warp.Cause.CAUSE_CORRECTED ? 1 : 0);
        }
    }

    void noteDisconnection() {
        disconnections.incrementAndGet();
    }

    public long frames() {
        return frames.get();
    }

    public long kills() {
        return kills.get();
    }

    public long deaths() {
        return deaths.get();
    }

    /** How often something was fetched or picked up. */
    public long gains() {
        return gains.get();
    }

    /** Moves that the server refused. */
    public long corrections() {
        return corrections.get();
    }

    /** Connections lost, and attempts that failed. */
    public long disconnections() {
        return disconnections.get();
    }
}
