package dev.teem.server.bench;

import dev.teem.content.Plural;
import dev.teem.protocol.v1.Appear;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * A running server and its benchmark clients, with the steps that workloads share: joining players, waiting for the
 * world to fill, warming up and measuring.
 */
final class Stage implements AutoCloseable {
    private static final int POLL_MILLIS = 500;
    private static final int SECONDS_BETWEEN_NEWS = 5;
    /** If a count has not grown for this long, the run is measured anyway, and the report shows the shortfall. */
    private static final int STALL_SECONDS = 20;

    /** The activity that runs during a measurement. */
    interface Scene {
        void play() throws InterruptedException;
    }

    private final Plan plan;
    private final ServerProcess server;
    private final Cast cast;

    Stage(Plan plan, ServerProcess server, Cast cast) {
        this.plan = plan;
        this.server = server;
        this.cast = cast;
    }

    Cast cast() {
        return cast;
    }

    double startMillis() {
        return server.startMillis();
    }

    void enter(List<? extends Script> scripts, Ground ground, int radius) {
        plan.say("joining " + Plural.count(scripts.size(), "player"));
        cast.enter(scripts, ground, radius);
    }

    /**
     * Waits until this many creatures exist. Meanwhile the players look at the sky, so that their view does not block
     * spawns and the ground fills evenly and quickly.
     */
    void fillUnwatched(long creatures) throws IOException, InterruptedException {
        cast.tilt(90);
        fill(Count.CREATURES, creatures, "creatures");
        cast.tilt(0);
    }

    /** Waits until a count has reached a number, or has stopped growing. */
    void fill(Count count, long wanted, String noun) throws IOException, InterruptedException {
        long most = -1;
        long grewNanos = System.nanoTime();
        for (int polls = 0; System.nanoTime() - grewNanos < TimeUnit.SECONDS.toNanos(STALL_SECONDS); polls++) {
            long reached = server.read().get(count);
            cast.requireHealth();
            if (reached >= wanted) {
                return;
            } else if (reached > most) {
                most = reached;
                grewNanos = System.nanoTime();
            }
            if (polls % (SECONDS_BETWEEN_NEWS * 1000 / POLL_MILLIS) == 0) {
                plan.say("filling: " + reached + " of " + wanted + " " + noun);
            }
            Thread.sleep(POLL_MILLIS);
        }
    }

    /** Warms up, then measures for the planned time. */
    Window measure() throws IOException, InterruptedException {
        return measure(() -> pass(plan.seconds(), "measuring"));
    }

    Window measure(Scene scene) throws IOException, InterruptedException {
        pass(plan.warmupSeconds(), "warming up");
        Reading before = server.read();
        long bytesBefore = cast.bytesReceived();
        cast.reception().take();
        scene.play();
        Reading after = server.read();
        var clients = new Window.Clients(
                cast.size(),
                cast.bytesReceived() - bytesBefore,
                cast.reception().take(),
                medianScope(),
                cast.audit());
        cast.requireHealth();
        return new Window(before, after, clients);
    }

    void pass(int seconds, String doing) throws InterruptedException {
        for (int left = seconds; left > 0; left--) {
            if (left == seconds || left % (2 * SECONDS_BETWEEN_NEWS) == 0) {
                plan.say(doing + ": " + left + " s to go");
            }
            Thread.sleep(1000);
            cast.requireHealth();
        }
    }

    private double medianScope() {
        return Window.median(cast.sampled().stream().mapToDouble(Stage::creaturesInScope));
    }

    private static double creaturesInScope(Actor actor) {
        return (double) actor.client().scope().entities().stream()
                .filter(entity -> entity.kind() == Appear.Kind.KIND_CREATURE)
                .count();
    }

    @Override
    public void close() {
        cast.close();
        server.close();
    }
}
