package dev.teem.server.bench;

import dev.teem.client.ClientListener;
import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.client.TeemException;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.Warp;
import dev.teem.protocol.v1.Welcome;
import java.util.concurrent.CompletableFuture;

/**
 * One benchmark player: a real client that follows a {@link Script}, and measures how long the server takes to
 * acknowledge each {@code View} (movement message). It runs on the event loop of its {@link Cast}.
 */
final class Actor implements ClientListener {
    /** The size of the ring buffer of send times. It is enough for 12 s of unanswered Views. */
    private static final int VIEWS_TIMED = 256;

    private final TeemClient client;
    private final Script script;
    private final Ground ground;
    private final Reception reception;
    private final CompletableFuture<Boolean> teleported = new CompletableFuture<>();
    private final long[] sentNanos = new long[VIEWS_TIMED];
    private Point feet = new Point(0, 0, 0);
    private int answeredSeq;
    private volatile float pitch;

    Actor(TeemClient client, Script script, Ground ground, Reception reception) {
        this.client = client;
        this.script = script;
        this.ground = ground;
        this.reception = reception;
    }

    TeemClient client() {
        return client;
    }

    Script script() {
        return script;
    }

    long id() {
        return client.scope().welcome().getPlayer();
    }

    Point feet() {
        return feet;
    }

    CompletableFuture<?> teleported() {
        return teleported;
    }

    /** Sets the pitch that later Views report. Any thread may call this. */
    void tilt(float degrees) {
        pitch = degrees;
    }

    /** Moves toward a goal by at most {@code blocks} along the ground, and sends the new position in a View. */
    void moveToward(Point goal, double blocks, double yaw) {
        double dx = goal.x() - feet.x();
        double dz = goal.z() - feet.z();
        double distance = Math.sqrt(dx * dx + dz * dz);
        if (distance > 0 && blocks > 0) {
            double share = Math.min(1, blocks / distance);
            feet = ground.standAt(feet.x() + share * dx, feet.z() + share * dz);
        }
        int seq = client.view(feet, (float) (yaw % 360), pitch);
        sentNanos[seq % VIEWS_TIMED] = System.nanoTime();
        reception.noteView();
    }

    @Override
    public void onConnected(Welcome welcome) {
        feet = Point.of(welcome.getWarp().getFeet());
    }

    @Override
    public void onFrame(Frame frame) {
        if (frame.getViewSeq() > answeredSeq) {
            answeredSeq = frame.getViewSeq();
            reception.noteAnswer(System.nanoTime() - sentNanos[answeredSeq % VIEWS_TIMED]);
        }
        if (frame.hasWarp()) {
            feet = Point.of(frame.getWarp().getFeet());
            if (frame.getWarp().getCause() == Warp.Cause.CAUSE_TELEPORTED) {
                teleported.complete(true);
            } else if (frame.getWarp().getCause() == Warp.Cause.CAUSE_CORRECTED) {
                reception.noteCorrection();
            }
        }
    }

    @Override
    public void onDisconnected(TeemException cause, boolean willReconnect) {
        teleported.completeExceptionally(cause);
        reception.noteLoss(cause);
    }
}
