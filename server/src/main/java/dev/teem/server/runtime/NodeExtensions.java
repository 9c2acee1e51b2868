package dev.teem.server.runtime;

import dev.teem.server.cluster.admin.AdminCalls;
import dev.teem.server.cluster.events.ClusterEventFeed;
import dev.teem.server.cluster.link.NodeLinks;
import dev.teem.server.cluster.membership.Membership;
import dev.teem.server.cluster.node.MessageExchange;
import dev.teem.server.cluster.node.NodeMetrics;
import dev.teem.server.cluster.node.TickExtension;
import java.util.ArrayList;
import java.util.List;

/** Creates the parts through which a node works with the other nodes, and gives each its channel of the links. */
final class NodeExtensions {
    private NodeExtensions() {}

    /**
     * Runs before the links open and before the first tick. The extensions are called in the order of the list, after
     * the server's own parts.
     */
    static List<TickExtension> create(ServerParts server, Membership membership) {
        NodeLinks links = membership.links();
        var extensions = new ArrayList<TickExtension>();

        // This comes first, so that the events which precede an answer from another node are drained with it.
        var batches = new BatchExchange(server, links);
        links.listen(NodeLinks.Channel.BATCHES, batches);
        extensions.add(batches);

        var messages = new MessageExchange(
                links, server.world().services().node().peers().messageTypes());
        var metrics = new NodeMetrics(server.world(), membership, messages, server.metrics());
        links.listen(NodeLinks.Channel.WORLD, metrics);
        extensions.add(messages);
        extensions.add(metrics);
        extensions.add(new OrphanedSystemsReporter(server.world(), server.persistence()));

        server.teardown().add(AdminCalls.connect(server.worldHandle().cluster(), membership));

        var relayed = new RelayedSessions(server, links);
        server.sessions().attach(relayed);
        links.listen(NodeLinks.Channel.RELAY, relayed.relay());
        extensions.add(relayed.relay());

        // This stays last, so that a Listen on another node takes effect before the batches that followed it.
        var events = new ClusterEventFeed(
                server.world(),
                links,
                membership::peers,
                server.replication().limits().eventBytes());
        server.replication().hostEvents().setFeed(events);
        extensions.add(events);

        return extensions;
    }
}
