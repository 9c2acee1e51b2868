package dev.teem.server.core.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Content;
import dev.teem.server.core.Checkpoint;
import dev.teem.server.core.MemoryDisk;
import dev.teem.server.core.Scene;
import dev.teem.server.core.TickOutput;
import dev.teem.server.core.base.Event;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.ownership.ClusterInput;
import dev.teem.server.core.ownership.NodeMessage;
import dev.teem.server.core.ownership.Unit;
import dev.teem.server.core.player.Account;
import dev.teem.server.core.space.Space;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A cluster of real worlds on one in-memory database, which a test advances step by step. In a step, every node that is
 * not frozen runs one tick. Every tick is checked against the promises as in a {@link Scene}, and every commit by the
 * {@link OwnershipOracle}.
 *
 * <p>By default, commits, reads and messages all take until the next tick, and nothing is lost.
 */
public final class ClusterScene {
    static final int TIMEOUT_SECONDS = 50;

    private final MemoryDatabase database = new MemoryDatabase();
    private final OwnershipOracle oracle = new OwnershipOracle(database);

    /** Every run of a node so far, in the order of their ids. */
    private final List<ClusterNode> runs = new ArrayList<>();

    /** The nodes that have not been fenced. A crashed node is among them until its failure is noticed. */
    private final List<ClusterNode> members = new ArrayList<>();

    private final Map<Unit, Long> pins = new HashMap<>();
    private final SessionRouter sessions = new SessionRouter(this);
    private final BatchCarrier batches = new BatchCarrier(this);
    private final List<Router> routers = List.of(sessions, batches);
    private final List<BiConsumer<ClusterNode, TickOutput>> listeners = new ArrayList<>();
    private final List<Event> events = new ArrayList<>();
    private Content content;
    private Random dice = new Random(0);
    private Predicate<NodeMessage> lost = message -> false;
    private int minDatabaseDelay;
    private int maxDatabaseDelay;
    private int minNetworkDelay;
    private int maxNetworkDelay;
    private double detectionSeconds = 10;
    private boolean databaseUp = true;
    private long databaseUpSinceStep;
    private boolean hasFence = true;
    private long step;
    private long lastSessionId = 1_000_000;
    private int lastRequestId;

    private ClusterScene(int nodes, Content content) {
        this.content = content;
        for (int i = 0; i < nodes; i++) {
            addNode();
        }
    }

    /** Starts nodes with the ids 1, 2 and so on. No tick has run yet, so a test can still {@link #place} the spaces. */
    public static ClusterScene of(int nodes, Content content) {
        return new ClusterScene(nodes, content);
    }

    public static ClusterScene of(int nodes, String... files) {
        return of(nodes, Scene.read(files));
    }

    /** Starts the {@link Scene#MEADOW} world, with more content files. */
    public static ClusterScene meadow(int nodes, String... more) {
        return of(nodes, Stream.concat(Stream.of(Scene.MEADOW), Stream.of(more)).toArray(String[]::new));
    }

    // Nodes.

    /** Starts a node with the next id. */
    public ClusterNode addNode() {
        return addNode(ClusterNode.HEAP_BYTES);
    }

    /** Starts a node whose memory limits are those of this heap. */
    public ClusterNode addNode(long heapBytes) {
        var node = new ClusterNode(this, content, heapBytes);
        runs.add(node);
        members.add(node);
        announceMembers();
        return node;
    }

    /** Sets the content that later nodes start with. A running node gets new content through a reload. */
    public ClusterScene useContent(Content next) {
        content = next;
        return this;
    }

    /** Returns the node with an id, whether or not it still runs. */
    public ClusterNode node(long id) {
        return runs.get((int) id - 1);
    }

    /** Returns the nodes that are running and not fenced. */
    public List<ClusterNode> nodes() {
        return members.stream().filter(ClusterNode::isRunning).toList();
    }

    /** Fences a node now, without waiting for its failure to be noticed. */
    public ClusterScene fence(ClusterNode gone) {
        database.fence(gone.id());
        if (members.remove(gone)) {
            for (var member : members) {
                if (gone.state() == ClusterNode.State.STOPPED) {
                    gone.enqueueAt(member, () -> routers.forEach(router -> router.onLinkDown(member, gone, true)));
                } else {
                    breakLink(member, gone);
                }
            }
            announceMembers();
        }
        return this;
    }

    /** Kills all nodes at once, and starts as many new ones. */
    public ClusterScene crashAll() {
        int count = members.size();
        runs.forEach(ClusterNode::crash);
        List.copyOf(members).forEach(this::fence);
        for (int i = 0; i < count; i++) {
            addNode();
        }
        return this;
    }

    private void announceMembers() {
        for (var node : members) {
            var others = peersOf(node).stream().map(ClusterNode::id).toList();
            node.send(new Input.FromCluster(new ClusterInput.PeersChanged(others)));
        }
    }

    /** Returns the nodes that a node has links to. A fenced node has none. */
    public List<ClusterNode> peersOf(ClusterNode node) {
        return members.contains(node)
                ? members.stream().filter(member -> member != node).toList()
                : List.of();
    }

    // Players.

    /** Connects a player to a node without running a tick. Their session is relayed to wherever it belongs. */
    public ClusterPlayer connect(long node, Account account, String species) {
        return sessions.connect(node(node), account, species);
    }

    public ClusterPlayer connect(long node, String name) {
        return connect(node, new Account(name, false), "");
    }

    /** Connects a player to a node, and runs until they are welcomed. */
    public ClusterPlayer join(long node, String name) {
        return connect(node, name).awaitWelcome();
    }

    // Placement.

    /** Makes the cluster choose a node for a unit whenever the unit is free, for as long as that node is up. */
    public ClusterScene place(Unit unit, long node) {
        pins.put(unit, node);
        return this;
    }

    public ClusterScene place(String space, long node) {
        return place(Unit.space(space), node);
    }

    /** Without a pin, the choice is by a hash, so a change of members changes it for few units. */
    long choose(Unit unit, ClusterNode asker) {
        var candidates = members.stream()
                .filter(node -> node.state() != ClusterNode.State.DRAINING)
                .map(ClusterNode::id)
                .toList();
        Long pinned = pins.get(unit);
        return pinned != null && candidates.contains(pinned)
                ? pinned
                : candidates.stream()
                        .max(Comparator.comparingLong(
                                node -> SeededRandom.hash(unit.storedName().hashCode(), node)))
                        .orElse(asker.id());
    }

    // Faults. Those of a single node are in ClusterNode.

    /** Seeds the random delays and losses. */
    public ClusterScene seed(long seed) {
        dice = new Random(seed);
        return this;
    }

    /** Delays each later read, commit and confirmation of a commit by a number of ticks in this range. */
    public ClusterScene slowDatabase(int minTicks, int maxTicks) {
        minDatabaseDelay = minTicks;
        maxDatabaseDelay = maxTicks;
        return this;
    }

    /** Delays all that nodes send each other by a number of ticks in this range. Each link keeps its order. */
    public ClusterScene slowNetwork(int minTicks, int maxTicks) {
        minNetworkDelay = minTicks;
        maxNetworkDelay = maxTicks;
        return this;
    }

    /** Loses this share of the messages between the nodes' ticks. */
    public ClusterScene loseMessages(double share) {
        return loseMessages(message -> dice.nextDouble() < share);
    }

    public ClusterScene loseMessages(Predicate<NodeMessage> which) {
        lost = which;
        return this;
    }

    /** Loses all that is on its way between two nodes, and tells the routers at both ends. */
    public ClusterScene breakLink(ClusterNode first, ClusterNode second) {
        first.dropDeliveriesFrom(second);
        second.dropDeliveriesFrom(first);
        first.onLinkDown(second);
        second.onLinkDown(first);
        return this;
    }

    /** Takes the database away from all nodes. Nobody is fenced meanwhile. */
    public ClusterScene failDatabase() {
        databaseUp = false;
        return this;
    }

    public ClusterScene repairDatabase() {
        databaseUpSinceStep = databaseUp ? databaseUpSinceStep : step;
        databaseUp = true;
        return this;
    }

    /** Sets how long a node may be silent before the others fence it. The default is 10 s. */
    public ClusterScene detectFailuresAfter(double seconds) {
        detectionSeconds = seconds;
        return this;
    }

    /**
     * Lets fenced nodes commit, so that a test can prove that its own checks need the fence. The
     * {@link OwnershipOracle} is turned off, since it would be the first to fail.
     */
    public ClusterScene withoutFence() {
        hasFence = false;
        return this;
    }

    // Running.

    /** Adds a listener that receives the output of every later tick of every node. */
    public ClusterScene onTick(BiConsumer<ClusterNode, TickOutput> listener) {
        listeners.add(listener);
        return this;
    }

    public ClusterScene runTicks(int count) {
        for (int i = 0; i < count; i++) {
            step++;
            List.copyOf(runs).forEach(ClusterNode::step);
            List.copyOf(members).forEach(this::removeIfGone);
            if (hasFence) {
                oracle.checkMemory(nodes());
            }
        }
        return this;
    }

    private void removeIfGone(ClusterNode node) {
        if (hasFinishedDraining(node)) {
            node.saveAndStop();
            fence(node);
        } else if (step - node.lastAliveStep(databaseUpSinceStep) > secondsToSteps(detectionSeconds)
                && peersOf(node).stream().anyMatch(ClusterNode::isResponsive)) {
            fence(node);
        }
    }

    /** If all nodes drain, nobody could take their spaces, so they just save. */
    private boolean hasFinishedDraining(ClusterNode node) {
        return node.state() == ClusterNode.State.DRAINING
                && node.isResponsive()
                && ((node.world().services().node().isDrained()
                                && routers.stream().noneMatch(router -> router.isBusy(node)))
                        || members.stream().allMatch(member -> member.state() == ClusterNode.State.DRAINING));
    }

    public ClusterScene runSeconds(double seconds) {
        return runTicks(secondsToSteps(seconds));
    }

    /** Runs until the condition holds. Fails if that takes more than the given seconds of world time. */
    public ClusterScene runUntil(double seconds, BooleanSupplier done) {
        for (int left = secondsToSteps(seconds); !done.getAsBoolean(); left--) {
            assertThat(left).as("ticks left of %s s to wait", seconds).isPositive();
            runTicks(1);
        }
        return this;
    }

    /** Runs until every named space is ready on some node. */
    public ClusterScene awaitNamedSpaces() {
        return runUntil(TIMEOUT_SECONDS, this::hasAllNamedSpaces);
    }

    public boolean hasAllNamedSpaces() {
        return content.namedSpaces().stream().map(this::space).allMatch(space -> space != null && !space.isRestoring());
    }

    // Looking.

    /** Returns how many steps have run. The nodes' ticks may be lower. */
    public long step() {
        return step;
    }

    public MemoryDatabase database() {
        return database;
    }

    /** Returns the records that have been committed. */
    public MemoryDisk disk() {
        return database.disk();
    }

    /** Returns the node that has a space in memory, or null. */
    public ClusterNode nodeOf(String space) {
        return nodes().stream()
                .filter(node -> node.world().spaces().find(space) != null)
                .findFirst()
                .orElse(null);
    }

    /** Returns a space from whichever node has it in memory, or null. */
    public Space space(String name) {
        var node = nodeOf(name);
        return node == null ? null : node.world().spaces().find(name);
    }

    /** Returns an entity from whichever node has it in memory, or null. */
    public Entity entity(long id) {
        return nodes().stream()
                .map(node -> node.world().spaces().findEntity(id))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    public <T extends Event> List<T> events(Class<T> kind) {
        return events.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** Returns a session id that no node has used. */
    public long nextSessionId() {
        return ++lastSessionId;
    }

    /** Returns a request id that no node has used. */
    public int nextRequestId() {
        return ++lastRequestId;
    }

    // For the nodes.

    int secondsToSteps(double seconds) {
        return (int) Math.max(1, Math.round(seconds * content.world().tickRate()));
    }

    BatchCarrier batches() {
        return batches;
    }

    List<Router> routers() {
        return routers;
    }

    boolean isDatabaseUp() {
        return databaseUp;
    }

    int nextDatabaseDelay() {
        return dice.nextInt(minDatabaseDelay, maxDatabaseDelay + 1);
    }

    int nextNetworkDelay() {
        return dice.nextInt(minNetworkDelay, maxNetworkDelay + 1);
    }

    boolean loses(NodeMessage message) {
        return lost.test(message);
    }

    boolean rejectsCommitsOf(ClusterNode node) {
        return hasFence && database.isFenced(node.id());
    }

    void commit(ClusterNode node, Checkpoint checkpoint) {
        if (hasFence) {
            oracle.checkCommit(node.id(), checkpoint);
        }
        database.commit(node.id(), checkpoint);
    }

    void onOutput(ClusterNode node, TickOutput output) {
        oracle.checkOutput(output);
        output.spaceEvents().forEach(spaceEvent -> events.add(spaceEvent.event()));
        routers.forEach(router -> router.afterTick(node, output));
        listeners.forEach(listener -> listener.accept(node, output));
    }
}
