package dev.teem.server.cluster.membership;

import dev.teem.server.cluster.link.NodeStatus;
import dev.teem.server.cluster.link.PeerLink;
import dev.teem.storage.ClusterTables.State;
import it.unimi.dsi.fastutil.HashCommon;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.TreeMap;

/**
 * Chooses the node for a free unit. A unit's name gives its shard, Pekko spreads the shards over the nodes, and each
 * node tells the others which shards it hosts. While a shard has no host that can take work, its units go with another
 * shard, so a choice never waits for the cluster.
 */
public final class ShardPlacement {
    /**
     * All nodes must agree on this number, and a cluster cannot use more nodes than it has shards. Pekko sends the
     * whole table of shards for each shard that moves, so the cost of a rebalance grows with the square of it.
     */
    public static final int SHARDS = 64;

    /** A node that has missed several heartbeats gets no new work, although it may still come back. */
    static final Duration MAX_SILENCE = Duration.ofSeconds(2);

    private ShardPlacement() {}

    /** Returns the shard that a unit goes with while that shard has a host. */
    public static int shardOf(String unit) {
        return Math.floorMod(hashOf(unit), SHARDS);
    }

    private static int hashOf(String unit) {
        return HashCommon.murmurHash3(unit.hashCode());
    }

    /** Returns a node that is up and answers, or {@code self} if there is none. */
    public static long choose(String unit, long self, NodeStatus ownStatus, List<PeerLink> peers) {
        var candidates = new TreeMap<Long, BitSet>();
        if (ownStatus.state() == State.UP) {
            candidates.put(self, ownStatus.shards());
        }
        for (PeerLink peer : peers) {
            if (peer.status().state() == State.UP && peer.mutual() && peer.silentNanos() < MAX_SILENCE.toNanos()) {
                candidates.put(peer.node(), peer.status().shards());
            }
        }
        int hash = hashOf(unit);
        // An odd step visits every shard, and spreads the units of one shard over many others.
        int step = (hash >>> 16) | 1;
        for (int i = 0; i < SHARDS; i++) {
            int shard = Math.floorMod(hash + i * step, SHARDS);
            for (var candidate : candidates.entrySet()) {
                if (candidate.getValue().get(shard)) {
                    return candidate.getKey();
                }
            }
        }
        List<Long> nodes = List.copyOf(candidates.keySet());
        return nodes.isEmpty() ? self : nodes.get(Math.floorMod(hash, nodes.size()));
    }
}
