package dev.teem.server.runtime;

import dev.teem.server.admin.world.Cluster;
import dev.teem.server.admin.world.ClusterNode;
import dev.teem.server.admin.world.NodeAnswers;
import dev.teem.server.admin.world.NodeService;
import dev.teem.server.admin.world.WorldHandle;
import dev.teem.server.admin.world.WorldHandle.ReloadResult;
import dev.teem.server.cluster.membership.NodeFacts;
import dev.teem.server.core.base.Refusal;
import dev.teem.storage.ClusterTables;
import dev.teem.storage.StorageException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Reloads the content of all nodes of a cluster, or of none. The oldest node leads, so that reloads run one at a time.
 * It has every node read its own folder. If they agree, it applies the content first, which decides the reload, and the
 * others follow. Only the thread of {@link Reloads} calls it, and waits for the other nodes.
 */
final class ClusterReloads {
    private static final Duration READ_TIMEOUT = Duration.ofMinutes(2);
    private static final Duration APPLY_TIMEOUT = Duration.ofSeconds(30);

    /** The leader may have to finish an earlier reload first. */
    private static final Duration LEADER_TIMEOUT = Duration.ofMinutes(6);

    private static final Duration ROWS_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration ROWS_POLL = Duration.ofMillis(25);

    private final Cluster cluster;
    private final ClusterTables tables;
    private final NodeContent content;
    private final NodeService<String, ReloadResult> reload;
    private final NodeService<String, ContentOffer> prepare;
    private final NodeService<ContentVersion, Boolean> follow;
    private final NodeService<ReloadResult, Boolean> outcome;

    /** The other nodes at the time of the last reload, or null if that reload succeeded. */
    private @Nullable List<Long> peersAtFailure;

    ClusterReloads(Cluster cluster, ClusterTables tables, Reloads reloads, NodeContent content) {
        this.cluster = cluster;
        this.tables = tables;
        this.content = content;
        reload = cluster.register("reload", String.class, ReloadResult.class, unused -> reloads.reload());
        prepare = cluster.register("prepare reload", String.class, ContentOffer.class, unused -> content.prepare());
        follow = cluster.register("follow reload", ContentVersion.class, Boolean.class, content::follow);
        outcome = cluster.register("reload outcome", ReloadResult.class, Boolean.class, result -> {
            reloads.recordOutcome(result);
            return CompletableFuture.completedFuture(true);
        });
    }

    /**
     * Returns why nothing was changed, or nothing if all nodes have reloaded.
     *
     * @throws WorldHandle.DeclinedException if the leader's tick has refused, or the outcome is not known for all nodes
     */
    List<String> reloadAll() {
        peersAtFailure = peerIds();
        var leader = cluster.runningPeers().stream()
                .filter(peer -> peer.id() < cluster.self().id())
                .findFirst();
        List<String> faults = leader.isPresent() ? askLeader(leader.get()) : lead();
        if (faults.isEmpty()) {
            peersAtFailure = null;
        }
        return faults;
    }

    /** Returns whether the last reload failed and a node has come or gone since, which may have been the cause. */
    boolean isWorthRetrying() {
        return peersAtFailure != null && !peersAtFailure.equals(peerIds());
    }

    private List<Long> peerIds() {
        return cluster.runningPeers().stream().map(ClusterNode::id).toList();
    }

    private List<String> askLeader(ClusterNode leader) {
        try {
            return await(reload.call(leader, "", LEADER_TIMEOUT)).faults();
        } catch (WorldHandle.DeclinedException declined) {
            throw new WorldHandle.DeclinedException(new Refusal(
                    declined.refusal().code(),
                    "The node " + leader.address() + " leads the reload: " + declined.getMessage()));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A node that misses the end drops its reading by itself.
    private List<String> lead() {
        NodeAnswers<ContentOffer> offers = await(prepare.callAll("", READ_TIMEOUT));
        ContentVersion running = offers.byNode().values().stream()
                .map(ContentOffer::running)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        try {
            List<String> objections = ContentOffer.objectionsTo(offers);
            if (objections.isEmpty()) {
                String hash = offers.byNode().values().iterator().next().hash();
                apply(new ContentVersion(running.reloads() + 1, hash));
            } else {
                announceOutcome(new ReloadResult(objections));
            }
            return objections;
        } finally {
            follow.callAll(running, APPLY_TIMEOUT); // The nodes drop whatever they have read and not applied.
        }
    }

    private void apply(ContentVersion version) {
        try {
            await(content.lead(version));
        } catch (WorldHandle.DeclinedException declined) {
            Reloads.recordRefusal(declined, this::announceOutcome);
            throw declined;
        }
        NodeAnswers<Boolean> applied = await(follow.callAll(version, APPLY_TIMEOUT));
        announceOutcome(new ReloadResult(List.of()));
        if (!applied.isComplete()) {
            throw new WorldHandle.DeclinedException(Refusal.unavailable(
                    "Reloaded, but not every node has confirmed it. Such a node catches up by itself, or else stops. "
                            + applied.describeUnanswered()));
        }
        awaitRows(version.hash());
    }

    /** Tells every node how the reload has ended, so that {@code status} shows the same faults on all of them. */
    private void announceOutcome(ReloadResult result) {
        await(outcome.callAll(result, NodeService.QUERY_TIMEOUT));
    }

    /** A starting node checks its content against the nodes' rows in the database, which each node writes a moment later. */
    private void awaitRows(String hash) {
        long startNanos = System.nanoTime();
        try {
            while (!allRowsHave(hash) && System.nanoTime() - startNanos < ROWS_TIMEOUT.toNanos()) {
                LockSupport.parkNanos(ROWS_POLL.toNanos());
            }
        } catch (StorageException e) {
            // No node can start while the database is away, and the rows are written once it is back.
        }
    }

    private boolean allRowsHave(String hash) {
        return tables.nodes().stream()
                .map(node -> NodeFacts.parse(node.facts()))
                .allMatch(facts -> facts.equals(facts.withContent(hash)));
    }

    private static <T> T await(CompletableFuture<T> future) {
        try {
            return future.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof WorldHandle.DeclinedException declined ? declined : e;
        }
    }
}
