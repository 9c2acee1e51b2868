package dev.teem.server.runtime;

import dev.teem.content.ContentReader;
import dev.teem.server.auth.Secrets;
import dev.teem.server.cluster.membership.Membership;
import dev.teem.server.cluster.membership.NodeSettings;
import dev.teem.server.cluster.node.ContentHash;
import dev.teem.server.cluster.pekko.ClusterPort;
import dev.teem.server.save.ContentCheck;
import dev.teem.server.save.NodePersistence;
import dev.teem.server.save.WorldPersistence;
import dev.teem.storage.ClusterTables;
import dev.teem.storage.postgres.PostgresLocation;
import dev.teem.storage.postgres.PostgresStore;
import java.io.IOException;
import java.util.function.Consumer;

/**
 * The start of a server as a node of a cluster. The node first registers in the database and opens the world. It joins
 * the other nodes once the {@link Server} has restored that world, and a first node lets the others in only then.
 */
final class NodeStart {
    private final String contentHash;
    private final ClusterTables tables;
    private final Membership membership;
    private final NodePersistence nodePersistence;
    private final WorldPersistence persistence;

    /**
     * Opens the cluster port and the world in the options' database. The caller closes {@link #persistence}.
     *
     * @throws IOException with one line for the operator
     */
    NodeStart(ServerOptions options, ContentReader.Snapshot content, Secrets secrets, Teardown teardown)
            throws IOException {
        if (options.recording() != null) {
            throw new IOException("--record cannot be given with --database, since a node's run depends on the"
                    + " other nodes; restore a backup into a data folder, and record there");
        }
        NodeWarmUp.run(secrets);
        var ports = options.ports();
        contentHash = ContentHash.of(content.files());
        ClusterPort port = teardown.add(
                ClusterPort.open(new NodeSettings(ports.clusterHost(), ports.cluster(), secrets, contentHash)));
        var check = new ContentCheck(options.location(), content.content(), options.acceptChanges());
        PostgresStore store =
                ((PostgresLocation) options.location()).join(port.address(), port.facts(), port.admission(), check);
        tables = store.cluster();
        membership = port.attach(tables);
        nodePersistence = new NodePersistence(store, tables, store.isFirstNode(), membership::choose);
        persistence = WorldPersistence.open(nodePersistence, check);
    }

    WorldPersistence persistence() {
        return persistence;
    }

    /**
     * Returns once this node is a member of its cluster.
     *
     * @param stopNode takes one line for the operator, and makes the node drain and exit with 1
     * @throws IOException with one line for the operator, if the other nodes cannot be reached
     */
    NodeMode join(ServerParts parts, Consumer<String> stopNode) throws IOException {
        var mode = new NodeMode(parts, membership, tables, nodePersistence);
        var content = parts.teardown().add(new NodeContent(parts, membership, contentHash, stopNode));
        parts.reloads()
                .coordinateWith(new ClusterReloads(parts.worldHandle().cluster(), tables, parts.reloads(), content));
        membership.join(mode);
        content.start();
        return mode;
    }
}
