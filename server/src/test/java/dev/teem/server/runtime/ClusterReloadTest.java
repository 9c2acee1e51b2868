package dev.teem.server.runtime;

import static dev.teem.server.runtime.TestServer.done;
import static dev.teem.server.runtime.TestServer.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.server.admin.world.NodeService;
import dev.teem.server.auth.Role;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reloads of several real nodes, each of which has a content folder of its own. */
@Tag("long")
class ClusterReloadTest {
    private static final String OLD = TestServer.MEADOW.replace("tick_rate: 100", "tick_rate: 40");
    private static final String NEW =
            OLD.replace("spaces:\n", "spaces:\n  moor: {terrain: {flat: {height: 30, ground: grass}}}\n");

    @TempDir
    Path folder;

    private static boolean hasMoor(TestServer node) {
        return node.ask(world -> world.content().spaces().containsKey("moor"));
    }

    private static String addressOf(TestServer node) {
        return TestCluster.membership(node).address();
    }

    private static String status(TestServer node) {
        return node.console(Role.OBSERVER, "status").body();
    }

    private static String reload(TestServer node, int status) {
        var answer = node.console(Role.ADMIN, "reload");
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(status);
        return answer.body();
    }

    @Test
    void aReloadAppliesOnlyWhatAllNodesHaveReadAndLaterNodesNeedThatContent() throws Exception {
        try (var cluster = TestCluster.start(folder, OLD, 2)) {
            TestServer first = cluster.node(0);
            TestServer second = cluster.node(1);

            first.write(NEW);
            assertThat(reload(second, 400))
                    .contains("The content on " + addressOf(second) + " differs from that on " + addressOf(first)
                            + " in world.yaml.");
            second.write(NEW.replace("ground: grass", "ground: gras"));
            assertThat(reload(first, 400))
                    .contains("On " + addressOf(second) + ": ", "gras")
                    .doesNotContain(addressOf(first));
            assertThat(cluster.nodes())
                    .allSatisfy(node -> assertThat(status(node))
                            .containsPattern(
                                    "last_reload: refused\nOn " + addressOf(second) + ": .*world.yaml:.*gras"));
            second.write(NEW.replace("seed: 7", "seed: 8"));
            assertThat(reload(first, 400)).contains(addressOf(second), "the seed");
            assertThat(cluster.nodes()).noneMatch(ClusterReloadTest::hasMoor);

            second.write(NEW.replace("\n", "\r\n"));
            assertThat(reload(second, 200)).isEqualTo("Reloaded.\n");

            assertThat(cluster.nodes()).allMatch(ClusterReloadTest::hasMoor);
            assertThat(cluster.nodes()).allMatch(node -> status(node).contains("reloads: 1\nlast_reload: applied\n"));
            assertThatThrownBy(cluster::addNode)
                    .hasMessageContaining("the content differs from that of the running node");
            assertThat(first.console(Role.ADMIN, "spawn boar moor 0 30 0").body())
                    .startsWith("Spawned");
            var inDatabase = TestServer.inDatabase(cluster.database().url());
            try (var late = TestServer.start(folder.resolve("late"), NEW, inDatabase)) {
                assertThat(late.console(Role.OBSERVER, "where moor").statusCode())
                        .isEqualTo(200);
            }
            assertThat(cluster.stopAll()).containsOnly(0);
            assertThatThrownBy(() -> TestServer.start(
                            folder.resolve("other"), NEW.replace("height: 30", "height: 31"), inDatabase))
                    .as("the saved manifest knows the new space")
                    .hasMessageContaining("the base terrain of moor");
        }
    }

    @Test
    void aNodeThatHasMissedAReloadCatchesUpFromItsFolderOrStops() throws Exception {
        try (var cluster = TestCluster.start(folder, OLD, 3)) {
            TestServer leader = cluster.node(0);
            TestServer updated = cluster.node(1);
            TestServer outdated = cluster.node(2);
            leader.write(NEW);
            updated.write(NEW);

            // This is all that happens if the leader's message to apply reaches nobody else.
            ContentOffer offer = done(ClusterReloadTest.<String, ContentOffer>call(leader, "prepare reload", ""));
            done(call(leader, "follow reload", new ContentVersion(1, offer.hash())));

            until("the node with the new files has applied them", () -> hasMoor(updated));
            assertThat(done(outdated.server().ended())).as("the exit code").isEqualTo(1);
            cluster.awaitStable();
        }
    }

    @SuppressWarnings("unchecked")
    private static <Q, A> CompletableFuture<A> call(TestServer node, String service, Q request) {
        return ((NodeService<Q, A>) node.server().worldHandle().cluster().findService(service)).callHere(request);
    }

    @Test
    void watchingNodesReloadOnceTheLastHasTheFilesOrHasLeft() throws Exception {
        try (var cluster = TestCluster.start(folder, OLD, 0)) {
            TestServer first = cluster.addNode(options -> options.with(ServerOptions.Watch.KEEP_RUNNING));
            TestServer second = cluster.addNode(options -> options.with(ServerOptions.Watch.KEEP_RUNNING));

            second.write(NEW);
            reload(first, 400);
            first.write(NEW);
            until("both have reloaded", () -> hasMoor(first) && hasMoor(second));

            second.write(NEW + "flags: {storm: {}}\n");
            reload(second, 400);
            cluster.drain(first);
            until(
                    "the remaining node has reloaded",
                    () -> second.ask(world -> world.content().flags().containsKey("storm")));
        }
    }
}
