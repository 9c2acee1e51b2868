package dev.teem.server.runtime;

import dev.teem.server.cluster.link.NodeLinks;
import dev.teem.server.cluster.membership.Membership;
import dev.teem.server.cluster.membership.Peer;
import dev.teem.server.cluster.node.TickExtension;
import dev.teem.server.core.TickOutput;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.ownership.ClusterInput;
import dev.teem.server.save.NodePersistence;
import dev.teem.storage.ClusterTables;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The {@link ServerMode} of a cluster's node. It connects the tick to the membership, the links and the extensions. */
final class NodeMode implements ServerMode, Membership.Listener {
    private static final Logger LOG = LoggerFactory.getLogger(NodeMode.class);

    /** This leaves time for the last commit and for leaving, and stays below the 30 s that Kubernetes grants. */
    private static final Duration STOP_TIMEOUT = NodeDrain.TIME_LIMIT.plusSeconds(9);

    private final Membership membership;
    private final ClusterTables tables;
    private final NodeLinks links;
    private final Runnable wake;
    private final List<TickExtension> extensions;
    private final OwnershipGuard guard;
    private final NodeDrain drain;

    /** The news of the other nodes that the tick has not had yet. */
    private final AtomicReference<@Nullable List<Peer>> changedPeers = new AtomicReference<>();

    NodeMode(ServerParts server, Membership membership, ClusterTables tables, NodePersistence persistence) {
        this.membership = membership;
        this.tables = tables;
        links = membership.links();
        wake = server.wake();
        extensions = NodeExtensions.create(server, membership);
        guard = new OwnershipGuard(server.world(), server.persistence(), persistence, OwnershipGuard.MAX_PAUSE);
        drain = new NodeDrain(membership, server.world(), server.persistence(), extensions);
        server.persistence().onSaved(wake);
    }

    @Override
    public void onPeersChanged(List<Peer> peers) {
        changedPeers.set(peers);
    }

    @Override
    public void onExpelled(String reason) {
        guard.onExpelled(reason);
        wake.run();
    }

    @Override
    public boolean allowsIdleSleep() {
        return false;
    }

    /** The peers and their tick are read after the extensions' inputs, so that they cover the senders of all those. */
    @Override
    public void drainTo(List<Input> inputs) {
        extensions.forEach(extension -> extension.drainTo(inputs));
        List<Peer> peers = changedPeers.getAndSet(null);
        if (peers != null) {
            List<Long> ids = peers.stream().map(Peer::id).toList();
            inputs.add(0, new Input.FromCluster(new ClusterInput.PeersChanged(ids)));
        }
        inputs.add(new Input.FromCluster(new ClusterInput.TickReached(links.highestPeerTick())));
        drain.drainTo(inputs);
    }

    @Override
    public void confirmOwnership() {
        guard.check();
    }

    @Override
    public void onTickRun(long tick) {
        // This comes before anything of the tick is queued, since another thread may flush the links.
        links.publishTick(tick);
    }

    @Override
    public void publish(TickOutput output) {
        extensions.forEach(extension -> extension.publish(output));
        if (membership.state() == ClusterTables.State.JOINING) {
            membership.markReady();
            LOG.info("This is node {} of its cluster, at {}", tables.nodeId(), membership.address());
        }
    }

    @Override
    public boolean poll(long savedTick, boolean failing) {
        extensions.forEach(extension -> extension.poll(savedTick, failing));
        return true;
    }

    @Override
    public void flush() {
        links.flush();
    }

    @Override
    public boolean prepareToStop() {
        return drain.advance();
    }

    @Override
    public void leave() {
        membership.leave();
    }

    @Override
    public Duration stopTimeout() {
        return STOP_TIMEOUT;
    }

    @Override
    public boolean isDraining() {
        return membership.state() == ClusterTables.State.DRAINING;
    }

    /** Nodes with the same period share one lease, and so one schedule. */
    @Override
    public BackupSchedule.Turns backupTurns() {
        return (every, time) -> tables.acquireLease("backup every " + every, time);
    }

    Membership membership() {
        return membership;
    }
}
