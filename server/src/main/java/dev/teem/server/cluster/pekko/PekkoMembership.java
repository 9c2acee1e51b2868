package dev.teem.server.cluster.pekko;

import static java.util.Objects.requireNonNull;

import dev.teem.server.cluster.link.NodeLinks;
import dev.teem.server.cluster.link.NodeStatus;
import dev.teem.server.cluster.link.PacketLinks;
import dev.teem.server.cluster.link.RemoteNode;
import dev.teem.server.cluster.membership.Membership;
import dev.teem.server.cluster.membership.NodeFacts;
import dev.teem.server.cluster.membership.NodeMonitor;
import dev.teem.server.cluster.membership.Peer;
import dev.teem.server.cluster.membership.ShardPlacement;
import dev.teem.storage.ClusterTables;
import dev.teem.storage.ClusterTables.Node;
import dev.teem.storage.ClusterTables.State;
import dev.teem.storage.StorageException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The {@link Membership} of one node. It connects the links, Pekko's cluster and shards, and the table of nodes. */
final class PekkoMembership implements Membership {
    private static final Logger LOG = LoggerFactory.getLogger(PekkoMembership.class);

    /** This outlasts the fencing of a dead node, and the 30 s for which a JVM remembers a host's old address. */
    private static final Duration JOIN_TIMEOUT = Duration.ofSeconds(45);

    private static final Duration GOODBYE_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration LEAVE_TIMEOUT = Duration.ofSeconds(3);
    private static final long WAIT_STEP_MILLIS = 10;

    /** The messages that other nodes have not confirmed may take one part in this many of the heap. */
    private static final int BACKLOG_HEAP_SHARE = 8;

    private final PekkoSystem pekko;
    private final ClusterTables tables;
    private final ClusterView view;
    private final PacketLinks links;
    private final PacketTransport transport;
    private final NodeMonitor monitor;
    private final ShardHost shards;
    private final ClusterJoiner joiner;

    /** Is set once this node leaves, closes or is expelled. From then on nothing else can expel it. */
    private final AtomicBoolean ending = new AtomicBoolean();

    private volatile @Nullable Listener listener;
    private volatile @Nullable String expulsion;
    private List<Long> linkedIds = List.of();

    PekkoMembership(PekkoSystem pekko, ClusterTables tables, NodeFacts facts) {
        this.pekko = pekko;
        this.tables = tables;
        var events = new Events();
        view = new ClusterView(pekko.system());
        links = new PacketLinks(
                tables.nodeId(), facts.run(), Runtime.getRuntime().maxMemory() / BACKLOG_HEAP_SHARE, events);
        transport = new PacketTransport(pekko.system(), links::receive, events::onFault);
        monitor = new NodeMonitor(tables, facts, events);
        shards = new ShardHost(pekko.system(), this::shardsHostedAnywhere, this::setShards, events::onFault);
        joiner = new ClusterJoiner(pekko.address(), links, view);
    }

    @Override
    public String address() {
        return pekko.address();
    }

    @Override
    public NodeLinks links() {
        return links;
    }

    @Override
    public void join(Listener newListener) throws IOException {
        listener = newListener;
        view.onDowned(this::onDowned);
        pekko.system().registerOnTermination(() -> expel("the cluster port has failed"));
        transport.repeat(Duration.ofMillis(PacketLinks.BEAT_MILLIS), links::beat);
        monitor.start();

        await(JOIN_TIMEOUT, () -> ending.get() || joiner.advance().isEmpty());
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("the wait for the cluster was cut short");
        }
        String obstacle = ending.get() ? whyEnded() : joiner.advance().orElse(null);
        if (obstacle != null) {
            throw new IOException("cannot join the cluster: " + obstacle);
        }
        changeStatus(status -> new NodeStatus(status.state(), true, status.shards()));
    }

    private String whyEnded() {
        String reason = expulsion;
        return reason == null ? "this node is stopping" : reason;
    }

    @Override
    public State state() {
        return links.status().state();
    }

    @Override
    public List<Peer> peers() {
        return links.peers().stream()
                .map(link -> new Peer(link.node(), link.address(), link.status().state()))
                .toList();
    }

    @Override
    public long choose(String unit) {
        return ShardPlacement.choose(unit, links.self(), links.status(), links.peers());
    }

    @Override
    public synchronized void markReady() {
        if (state() == State.JOINING) {
            setState(State.UP);
            shards.start();
        }
    }

    @Override
    public synchronized void startDraining() {
        setState(State.DRAINING);
    }

    private void setState(State state) {
        changeStatus(status -> new NodeStatus(state, status.member(), status.shards()));
        monitor.setState(state);
    }

    private void setShards(BitSet hosted) {
        changeStatus(status -> new NodeStatus(status.state(), status.member(), hosted));
    }

    private synchronized void changeStatus(UnaryOperator<NodeStatus> change) {
        links.setStatus(change.apply(links.status()));
    }

    private BitSet shardsHostedAnywhere() {
        var hosted = (BitSet) links.status().shards().clone();
        links.peers().forEach(peer -> hosted.or(peer.status().shards()));
        return hosted;
    }

    @Override
    public void setContentHash(String contentHash) {
        monitor.setContentHash(contentHash);
    }

    private void onDowned(long run) {
        if (run == pekko.run()) {
            expel("the other nodes have voted this node out of the cluster");
        } else {
            monitor.fence(run);
        }
    }

    private void expel(String reason) {
        if (ending.compareAndSet(false, true)) {
            expulsion = reason;
            links.close();
            monitor.close();
            requireNonNull(listener).onExpelled(reason);
        }
    }

    @Override
    public void leave() {
        if (!ending.compareAndSet(false, true)) {
            return;
        }
        startDraining();
        // The goodbye comes before the fence, since a node that is fenced without one counts as lost.
        links.sayGoodbye();
        await(GOODBYE_TIMEOUT, links::isAllConfirmed);
        links.close();
        monitor.close();
        boolean member = view.isMember();
        if (member) {
            // A draining node is not chosen anyway. Moving its shards earlier would slow the nodes that take its
            // spaces.
            shards.stop();
            view.leave();
        }
        try {
            tables.fence(tables.nodeId());
        } catch (StorageException e) {
            LOG.warn("This node is still listed as running, until another node fences it: {}", e.getMessage());
        }
        if (member) {
            await(LEAVE_TIMEOUT, () -> !view.isMember() || pekko.isTerminated());
        }
    }

    /** Returns once the condition holds, the time is up or the thread is interrupted. */
    private static void await(Duration limit, BooleanSupplier condition) {
        long deadlineNanos = System.nanoTime() + limit.toNanos();
        try {
            while (!condition.getAsBoolean() && System.nanoTime() - deadlineNanos < 0) {
                Thread.sleep(WAIT_STEP_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        ending.set(true);
        links.close();
        monitor.close();
        shards.close();
        pekko.close();
    }

    private final class Events implements PacketLinks.Observer, NodeMonitor.Observer {
        @Override
        public void onPeersChanged() {
            requireNonNull(listener).onPeersChanged(peers());
        }

        @Override
        public void onUnknownSender() {
            monitor.pollNow();
        }

        @Override
        public void onOtherNodes(List<Node> others) {
            joiner.setOtherNodes(others);
            view.downFenced(others);
            List<Long> ids = others.stream().map(Node::id).toList();
            if (!ids.equals(linkedIds)) {
                linkedIds = ids;
                List<RemoteNode> nodes = others.stream().map(this::remoteNode).toList();
                transport.execute(() -> links.setNodes(nodes));
            }
        }

        private RemoteNode remoteNode(Node node) {
            long run = NodeFacts.parse(node.facts()).run();
            return new RemoteNode(node.id(), run, node.address(), transport.to(view.addressOf(node.address())));
        }

        @Override
        public void onFenced() {
            expel("another node has fenced this node, and taken over its work");
        }

        @Override
        public void onFault(RuntimeException fault) {
            if (!ending.get()) {
                LOG.error("Teem has a fault of its own. Please report this whole message.", fault);
                expel("this node has failed to take part in the cluster");
            }
        }
    }
}
