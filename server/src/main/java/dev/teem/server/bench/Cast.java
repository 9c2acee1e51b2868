package dev.teem.server.bench;

import dev.teem.client.ClientBuilder;
import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.server.auth.Role;
import dev.teem.server.auth.Secrets;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.ResourceLeakDetector;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * All benchmark clients of one server. They share the machine's cores with the server, so they use a single event loop,
 * and a single timer sends all their {@code View} (movement) messages.
 */
final class Cast implements AutoCloseable {
    static final int VIEWS_A_SECOND = 20;

    /**
     * The interval between Views. It is just under a tick, so that the Views drift through every phase of the server's
     * tick instead of always arriving in the same one.
     */
    private static final long STEP_NANOS = 49_500_000;

    private static final double LONGEST_STEP_SECONDS = 0.15;
    private static final int JOINING_AT_ONCE = 100;
    private static final int MOST_SAMPLED = 20;

    private final EventLoopGroup loop =
            new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("teem-cast", true), NioIoHandler.newFactory());
    private final int port;
    private final Secrets secrets;
    private final Reception reception = new Reception();
    private final List<Actor> acting = new CopyOnWriteArrayList<>();
    private final List<Actor> sampled = new ArrayList<>();
    private final Future<?> timer;
    private int radius;
    private long lastStepNanos = System.nanoTime();

    Cast(int port, Secrets secrets) {
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
        this.port = port;
        this.secrets = secrets;
        timer = loop.scheduleAtFixedRate(this::step, STEP_NANOS, STEP_NANOS, TimeUnit.NANOSECONDS);
    }

    static String nameOf(int player) {
        return "player-" + player;
    }

    /**
     * Returns the numbers of the sampled players, who keep a full copy of the entities in their scope. The others
     * decode their frames and keep nothing, unless their script needs the entities.
     */
    static IntStream sampleOf(int players) {
        int stride = players <= MOST_SAMPLED ? 1 : players / MOST_SAMPLED + 1;
        return IntStream.range(0, players).filter(player -> player % stride == 0);
    }

    ClientBuilder door(String name, Role role) {
        return TeemClient.to("tcp://127.0.0.1:" + port)
                .token(secrets.sign(name, role, Duration.ofDays(1)))
                .eventLoops(loop)
                .keepSurroundings(false)
                .reconnect(false);
    }

    TeemClient host() {
        TeemClient host = door("host", Role.HOST).build();
        Waits.on("the host's join", host.connect());
        return host;
    }

    /** Joins one player for each script, teleports each to its start, subscribes them and starts the scripts. */
    void enter(List<? extends Script> scripts, Ground ground, int regionRadius) {
        radius = regionRadius;
        List<Integer> sample = sampleOf(scripts.size()).boxed().toList();
        var actors = new ArrayList<Actor>();
        for (Script script : scripts) {
            TeemClient client = door(nameOf(actors.size()), Role.PLAYER)
                    .keepSurroundings(script.needsSurroundings() || sample.contains(actors.size()))
                    .build();
            var actor = new Actor(client, script, ground, reception);
            client.addListener(actor);
            actors.add(actor);
        }
        sample.forEach(player -> sampled.add(actors.get(player)));
        try (TeemClient host = host()) {
            for (int first = 0; first < actors.size(); first += JOINING_AT_ONCE) {
                place(actors.subList(first, Math.min(actors.size(), first + JOINING_AT_ONCE)), host);
            }
        }
        // All scripts start together, so that players who move in formation stay in it.
        acting.addAll(actors);
        Waits.onAll("subscribing", actors, actor -> actor.client().subscribe(regionRadius, 0));
    }

    private static void place(List<Actor> group, TeemClient host) {
        Waits.onAll("joining", group, actor -> actor.client().connect());
        var batch = host.batch();
        var moved = new ArrayList<Actor>();
        for (Actor actor : group) {
            Point start = actor.script().start();
            if (start != null) {
                batch.teleport(actor.id(), WorldFolders.SPACE, start);
                moved.add(actor);
            }
        }
        if (!moved.isEmpty()) {
            Waits.on("the teleport", batch.sendOrFail());
            Waits.onAll("the teleport", moved, Actor::teleported);
        }
    }

    private void step() {
        long now = System.nanoTime();
        if (now - lastStepNanos < STEP_NANOS / 4) {
            return; // After a stall the timer fires in a burst. Skip the missed steps.
        }
        double seconds = Math.min(LONGEST_STEP_SECONDS, (now - lastStepNanos) / 1e9);
        lastStepNanos = now;
        for (Actor actor : acting) {
            actor.script().act(actor, seconds);
        }
    }

    void tilt(float degrees) {
        acting.forEach(actor -> actor.tilt(degrees));
    }

    void requireHealth() {
        reception.requireNoLoss();
        if (timer.isDone()) {
            Waits.on("a script", timer);
        }
    }

    Reception reception() {
        return reception;
    }

    int size() {
        return acting.size();
    }

    List<Actor> sampled() {
        return sampled;
    }

    long bytesReceived() {
        return acting.stream()
                .mapToLong(actor -> actor.client().bytesReceived())
                .sum();
    }

    /** Compares each sampled client's copy of the world with a new watcher's snapshot. */
    List<Audit.Finding> audit() {
        var audits = new ArrayList<CompletableFuture<Audit.Finding>>();
        for (Actor actor : sampled) {
            var watcher = door("watcher-" + audits.size(), Role.OBSERVER).keepSurroundings(true);
            audits.add(new Audit(actor, radius, watcher.build()).run());
        }
        return audits.stream().map(audit -> Waits.on("a watcher", audit)).toList();
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly(5000);
    }
}
