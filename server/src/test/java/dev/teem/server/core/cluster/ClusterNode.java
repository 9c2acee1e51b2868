package dev.teem.server.core.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Content;
import dev.teem.server.core.PromiseChecker;
import dev.teem.server.core.Scene;
import dev.teem.server.core.Tick;
import dev.teem.server.core.TickOutput;
import dev.teem.server.core.World;
import dev.teem.server.core.base.IdAllocator;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.CommandResponse;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.PlayerAction;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.flag.SavedFlag;
import dev.teem.server.core.ownership.ClusterInput;
import dev.teem.server.core.ownership.OutgoingMessage;
import dev.teem.server.core.player.Account;
import dev.teem.server.core.player.SessionEvent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One run of one node in a {@link ClusterScene}: a real world, and the clients that are connected to it. As on a real
 * server, a client learns of a saved change only after the database has confirmed its commit.
 */
public final class ClusterNode {
    /** What a node's process is doing. */
    public enum State {
        UP,
        DRAINING,
        CRASHED,
        /** The database has rejected a commit, so the process has exited. */
        FENCED,
        /** The process has saved everything and exited. */
        STOPPED
    }

    static final long HEAP_BYTES = 1L << 30;

    /** After a longer pause, a node answers nothing until a commit has shown that it still owns its units. */
    private static final int MAX_PAUSE_SECONDS = 3;

    private record Held(long tick, Runnable action) {}

    /** Something on its way here from another node, with the last tick that the sender had run. */
    private record Delivery(ClusterNode from, long senderTick, long dueStep, Runnable action) {}

    private final ClusterScene cluster;
    private final long id;
    private final World world;
    private final Tick tick;
    private final NodeStorage storage;
    private final PromiseChecker promises = new PromiseChecker(this::world);
    private final ArrayDeque<Held> held = new ArrayDeque<>();
    private final List<Delivery> deliveries = new ArrayList<>();
    private final ArrayDeque<ClusterNode> lostPeers = new ArrayDeque<>();
    private final Map<ClusterNode, Long> lastDueStepByPeer = new HashMap<>();
    private final Map<Integer, CommandResponse> responses = new HashMap<>();
    private final List<SessionEvent> sessionEvents = new ArrayList<>();
    private List<Input> inputs = new ArrayList<>();
    private State state = State.UP;
    private boolean frozen;
    private boolean isolated;
    private boolean cutOffFromDatabase;
    private long committedTick;
    private long lastTickStep;
    private long firstTickAfterPause;
    private long lastCommitStep;
    private long lastHeardStep;

    ClusterNode(ClusterScene cluster, Content content, long heapBytes) {
        this.cluster = cluster;
        var database = cluster.database();
        id = database.register();
        var saved = database.savedWorld();
        world = World.forNode(
                content, saved, heapBytes, id, database.leaseIds(saved.idLeaseEnd(), IdAllocator.LEASE_SIZE));
        database.disk().all(SavedFlag.class).stream()
                .filter(flag -> flag.space().isEmpty())
                .forEach(world::restoreFlag);
        tick = new Tick(world, phase -> {});
        storage = new NodeStorage(cluster, this);
        committedTick = world.tick();
        lastTickStep = cluster.step();
        lastCommitStep = cluster.step();
        lastHeardStep = cluster.step();
    }

    public long id() {
        return id;
    }

    public World world() {
        return world;
    }

    public State state() {
        return state;
    }

    /** Returns whether the process exists. It may be frozen, or fenced without knowing it yet. */
    public boolean isRunning() {
        return state == State.UP || state == State.DRAINING;
    }

    /** Returns the last tick whose commit the database has confirmed. */
    public long committedTick() {
        return committedTick;
    }

    @Override
    public String toString() {
        return "node " + id;
    }

    // Faults and maintenance.

    /** Kills the process. Its units stay with it until the others notice and fence it. */
    public void crash() {
        stop(State.CRASHED);
    }

    /** Pauses the process until {@link #heal}. */
    public void freeze() {
        frozen = true;
    }

    /** Cuts the links to all other nodes until {@link #heal}. */
    public void isolate() {
        isolated = true;
    }

    /** Makes all commits and reads wait until {@link #heal}. */
    public void cutOffFromDatabase() {
        cutOffFromDatabase = true;
    }

    /** Ends all of this node's faults. If it has been fenced meanwhile, it runs on until its next commit. */
    public void heal() {
        frozen = false;
        isolated = false;
        cutOffFromDatabase = false;
    }

    /** Starts what a SIGTERM does. The node is {@link State#STOPPED} once it has passed on its spaces and saved. */
    public void drain() {
        if (state == State.UP) {
            state = State.DRAINING;
            send(new Input.FromCluster(new ClusterInput.Drain()));
        }
    }

    // What clients do.

    /** Queues an input for this node's next tick. */
    public ClusterNode send(Input input) {
        inputs.add(input);
        return this;
    }

    /** Queues a player's join without running a tick, and returns the new session's id. */
    public long connect(String name, String species) {
        long session = cluster.nextSessionId();
        send(new Input.Join(session, new Account(name, false), species));
        return session;
    }

    /** Runs the cluster until this node has welcomed or dismissed a session, and returns that event. */
    public SessionEvent awaitSessionEvent(long session) {
        cluster.runUntil(ClusterScene.TIMEOUT_SECONDS, () -> firstEventOf(session) != null);
        return firstEventOf(session);
    }

    private SessionEvent firstEventOf(long session) {
        return sessionEvents.stream()
                .filter(event -> (event instanceof SessionEvent.Welcomed welcomed && welcomed.session() == session)
                        || (event instanceof SessionEvent.Disconnected dismissed && dismissed.session() == session))
                .findFirst()
                .orElse(null);
    }

    /** Queues a batch from this node's host without running a tick, and returns its request id. */
    public int post(String key, Command... commands) {
        return postBatch(key, false, commands);
    }

    public int postAtomic(String key, Command... commands) {
        return postBatch(key, true, commands);
    }

    private int postBatch(String key, boolean atomic, Command... commands) {
        int requestId = cluster.nextRequestId();
        sendAsHost(new Input.Batch(Scene.HOST, requestId, key, atomic, List.of(commands)));
        return requestId;
    }

    /** Queues a host's batch, which goes to the nodes of its targets, or another input of a host's connection. */
    public void sendAsHost(Input input) {
        cluster.batches().post(this, input);
    }

    public int post(long session, PlayerAction action) {
        int requestId = cluster.nextRequestId();
        send(new Input.Request(session, requestId, action));
        return requestId;
    }

    /** Removes and returns the response to a request, or returns null if it has not reached the client. */
    public CommandResponse takeResponse(int requestId) {
        return responses.remove(requestId);
    }

    public CommandResponse await(int requestId) {
        cluster.runUntil(ClusterScene.TIMEOUT_SECONDS, () -> responses.containsKey(requestId));
        return takeResponse(requestId);
    }

    /** Sends a batch, runs the cluster until it is answered and returns its results. */
    public List<Result> batch(Command... commands) {
        return await(post("", commands)).results();
    }

    /** Runs one command, which must succeed. */
    public Result host(Command command) {
        var result = batch(command).get(0);
        assertThat(result.refusal()).as("the refusal of %s", command).isNull();
        return result;
    }

    /** Runs one command, which must fail. */
    public Refusal refusalOf(Command command) {
        var refusal = batch(command).get(0).refusal();
        assertThat(refusal).as("the refusal of %s", command).isNotNull();
        return refusal;
    }

    // What a router does.

    /** Gives a response to a client of this node, at once. */
    public void deliver(CommandResponse response) {
        responses.put(response.requestId(), response);
    }

    /** Runs an action once the last tick that this node has run is committed, or never if the node stops before that. */
    public void afterCommit(Runnable action) {
        held.add(new Held(world.tick(), action));
    }

    /** Runs an action as soon as a server would pass on an output of the last tick. */
    public void whenSafe(boolean awaitsSave, Runnable action) {
        if (awaitsSave || committedTick < firstTickAfterPause) {
            afterCommit(action);
        } else {
            action.run();
        }
    }

    /**
     * Runs an action at another node, before one of its later ticks and in order with all else that this node sends
     * there. It is lost only if the link goes down, which {@link Router#onLinkDown} reports.
     */
    public void sendTo(ClusterNode peer, Runnable action) {
        if (cluster.peersOf(this).contains(peer)) {
            enqueueAt(peer, action);
        }
    }

    void enqueueAt(ClusterNode peer, Runnable action) {
        if (peer.isRunning()) {
            long dueStep =
                    peer.lastDueStepByPeer.merge(this, cluster.step() + 1 + cluster.nextNetworkDelay(), Math::max);
            peer.deliveries.add(new Delivery(this, world.tick(), dueStep, action));
        }
    }

    // The steps of the cluster.

    void step() {
        if (!isRunning() || frozen) {
            return;
        }
        if (cluster.step() - lastTickStep > cluster.secondsToSteps(MAX_PAUSE_SECONDS)) {
            firstTickAfterPause = world.tick() + 1;
        }
        lastTickStep = cluster.step();
        lastHeardStep = isolated ? lastHeardStep : cluster.step();
        receive();
        cluster.routers().forEach(router -> router.beforeTick(this));
        var given = inputs;
        inputs = new ArrayList<>();
        var output = tick.run(given);
        promises.check(given, output);
        publish(output);
        storage.advance(reachesDatabase());
    }

    /** A link keeps what it cannot deliver, and sends it again when the connection is back. */
    private void receive() {
        while (!lostPeers.isEmpty()) {
            var peer = lostPeers.remove();
            cluster.routers().forEach(router -> router.onLinkDown(this, peer, false));
        }
        var arrived = new ArrayList<Delivery>();
        deliveries.removeIf(delivery ->
                delivery.dueStep <= cluster.step() && !isolated && !delivery.from.isolated && arrived.add(delivery));
        arrived.stream()
                .mapToLong(Delivery::senderTick)
                .max()
                .ifPresent(reached -> send(new Input.FromCluster(new ClusterInput.TickReached(reached))));
        arrived.forEach(delivery -> delivery.action.run());
    }

    private void publish(TickOutput output) {
        cluster.onOutput(this, output);
        storage.submit(output);
        cluster.peersOf(this).forEach(peer -> sendTo(peer, () -> {})); // Every write carries the sender's tick.
        output.messages().forEach(message -> whenSafe(message.awaitsSave(), () -> transmit(message)));
        for (var event : output.sessionEvents()) {
            if (cluster.routers().stream().noneMatch(router -> router.takeSessionEvent(this, event))) {
                whenSafe(
                        event instanceof SessionEvent.Welcomed welcomed && welcomed.awaitsSave(),
                        () -> sessionEvents.add(event));
            }
        }
        for (var response : output.responses()) {
            if (cluster.routers().stream().noneMatch(router -> router.takeResponse(this, response))) {
                whenSafe(response.awaitsSave(), () -> deliver(response));
            }
        }
    }

    private void transmit(OutgoingMessage outgoing) {
        var peer = cluster.node(outgoing.node());
        assertThat(peer).as("the receiver of %s", outgoing).isNotSameAs(this);
        if (!cluster.loses(outgoing.message())) {
            sendTo(peer, () -> peer.send(new Input.FromCluster(new ClusterInput.Received(id, outgoing.message()))));
        }
    }

    void onCommitted(long savedTick) {
        committedTick = savedTick;
        lastCommitStep = cluster.step();
        send(new Input.DiskSaved(savedTick));
        while (!held.isEmpty() && held.element().tick <= savedTick) {
            held.remove().action.run();
        }
    }

    boolean reachesDatabase() {
        return !cutOffFromDatabase && cluster.isDatabaseUp();
    }

    boolean isResponsive() {
        return isRunning() && !frozen && !isolated && reachesDatabase();
    }

    /** Returns the last step on which this node showed signs of life, both to its peers and in the database. */
    long lastAliveStep(long databaseUpSinceStep) {
        return Math.min(lastHeardStep, Math.max(lastCommitStep, databaseUpSinceStep));
    }

    /** Loses what is on its way here from a peer. */
    void dropDeliveriesFrom(ClusterNode peer) {
        deliveries.removeIf(delivery -> delivery.from == peer);
    }

    /** The routers hear of it before this node's next tick. */
    void onLinkDown(ClusterNode peer) {
        lostPeers.add(peer);
    }

    /** Commits a last checkpoint, as a server does when it exits on purpose. */
    void saveAndStop() {
        if (cluster.rejectsCommitsOf(this)) {
            stop(State.FENCED);
            return;
        }
        storage.flush(world.checkpoint());
        stop(State.STOPPED);
    }

    void stop(State end) {
        if (isRunning()) {
            state = end;
            cluster.routers().forEach(router -> router.onStopped(this));
        }
    }
}
