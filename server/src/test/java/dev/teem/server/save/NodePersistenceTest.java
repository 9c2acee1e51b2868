package dev.teem.server.save;

import static dev.teem.server.save.PersistenceFixture.CONTENT;
import static dev.teem.server.save.PersistenceFixture.creature;
import static dev.teem.server.save.PersistenceFixture.put;
import static dev.teem.server.save.PersistenceFixture.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.teem.server.core.Checkpoint;
import dev.teem.server.core.TickOutput;
import dev.teem.server.core.World;
import dev.teem.server.core.base.DirtyTracker;
import dev.teem.server.core.base.IdAllocator;
import dev.teem.server.core.base.LoadRequest;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.ownership.ClusterInput;
import dev.teem.server.core.ownership.IdLeaseRequest;
import dev.teem.server.core.ownership.OwnerChange;
import dev.teem.server.core.ownership.OwnerRequest;
import dev.teem.server.core.ownership.OwnerRequest.Mode;
import dev.teem.server.core.ownership.Ownership;
import dev.teem.server.core.ownership.Unit;
import dev.teem.server.core.player.PlayerLoad;
import dev.teem.server.core.space.SpaceLoad;
import dev.teem.server.storage.TestDatabase;
import dev.teem.server.storage.TestPostgres;
import dev.teem.storage.ClusterTables;
import dev.teem.storage.StoreLocation;
import dev.teem.storage.postgres.PostgresStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The persistence of nodes on a real database, without ticks or links. */
class NodePersistenceTest {
    private static final Unit MEADOW = Unit.space("meadow");

    private final TestDatabase database = TestPostgres.shared().newDatabase();
    private final List<Node> nodes = new ArrayList<>();

    /** The node that the cluster chooses for every free unit. */
    private volatile long chosen = 1;

    private final class Node {
        final long id;
        final WorldPersistence persistence;
        final World world;
        final List<ClusterInput> news = new ArrayList<>();
        final List<Input> loaded = new ArrayList<>();

        Node(TestDatabase login) {
            var check = new ContentCheck(login.location(), CONTENT, false);
            PostgresStore store = login.location().join("node:" + nodes.size(), "", others -> Optional.empty(), check);
            id = store.cluster().nodeId();
            persistence = WorldPersistence.open(
                    new NodePersistence(store, store.cluster(), store.isFirstNode(), unit -> chosen), check);
            nodes.add(this);
            world = persistence.restore();
            store.cluster().update(ClusterTables.State.UP, "");
        }

        void request(List<? extends LoadRequest> loads) {
            persistence.submit(
                    new TickOutput(0, List.of(), List.of(), List.of(), List.of(), List.copyOf(loads), List.of(), null));
        }

        /** Waits for this many pieces of news of a type, and removes them. */
        <T> List<T> await(Class<T> type, int count) {
            until(() -> drain() && news.stream().filter(type::isInstance).count() >= count);
            List<T> found =
                    news.stream().filter(type::isInstance).map(type::cast).toList();
            news.removeIf(type::isInstance);
            return found;
        }

        boolean drain() {
            persistence.drainTo(loaded);
            loaded.removeIf(input -> input instanceof Input.DiskSaved
                    || (input instanceof Input.FromCluster fromCluster && news.add(fromCluster.input())));
            return true;
        }

        long ask(Unit unit, Mode mode) {
            request(List.of(new OwnerRequest(unit, mode)));
            return await(ClusterInput.OwnerFound.class, 1).get(0).node();
        }

        void save(long tick, DirtyTracker.Write... writes) {
            persistence.save(new Checkpoint(tick, List.of(writes)));
            until(() -> persistence.savedTick() == tick);
        }
    }

    @AfterEach
    void closeNodes() {
        nodes.forEach(node -> node.persistence.close());
    }

    @Test
    void readsThatKeepFailingBeforeAnyCommitHasDoNotStopTheNode() {
        var node = new Node(database);
        database.execute("""
                ALTER TABLE teem.records RENAME TO hidden_records;
                CREATE SEQUENCE teem.failed_reads;
                CREATE VIEW teem.records AS SELECT key, value FROM teem.hidden_records
                  WHERE 1 / (SELECT (nextval('teem.failed_reads') > 22)::int) = 1""");

        node.request(List.of(PlayerLoad.of(7)));

        until(() -> node.drain() && !node.loaded.isEmpty());
        assertThat(database.number("SELECT last_value FROM teem.failed_reads")).isEqualTo(23);
    }

    @Test
    void aUnitGoesToTheChosenNodeAndIsPassedOnWithItsRecordsAndItsTick() {
        var first = new Node(database);
        var second = new Node(database);

        assertThat(second.ask(MEADOW, Mode.CLAIM_IF_CHOSEN)).isEqualTo(first.id);
        assertThat(first.ask(MEADOW, Mode.CHOICE_ONLY)).isEqualTo(first.id);
        assertThat(database.number("SELECT count(*) FROM teem.owners")).isZero();
        assertThat(first.ask(MEADOW, Mode.CLAIM_IF_CHOSEN)).isEqualTo(first.id);
        assertThat(second.ask(MEADOW, Mode.CLAIM)).isEqualTo(first.id);

        first.save(500, put(creature("meadow", 7, 3)), put(new OwnerChange(MEADOW, second.id)));

        assertThat(second.ask(MEADOW, Mode.CLAIM_IF_CHOSEN)).isEqualTo(second.id);
        assertThat(second.news).contains(new ClusterInput.TickReached(500));
        assertThat(first.ask(MEADOW, Mode.CLAIM_IF_CHOSEN)).isEqualTo(second.id);
        second.request(List.of(new SpaceLoad("meadow")));
        until(() -> second.drain() && !second.loaded.isEmpty());
        assertThat(((Input.SpaceLoaded) second.loaded.get(0)).records().creatures())
                .containsExactly(creature("meadow", 7, 3));

        second.save(501, put(new OwnerChange(MEADOW, Ownership.NO_NODE)));

        assertThat(database.number("SELECT count(*) FROM teem.owners")).isZero();
    }

    @Test
    void requestsOutlastAnOutageAndAreAnsweredOnceInFewStatements() throws Exception {
        try (var proxy = database.newProxy()) {
            var node = new Node(database.behind(proxy));
            var requests = IntStream.range(0, 2500)
                    .mapToObj(number -> new OwnerRequest(Unit.player("p" + number, false), Mode.CLAIM))
                    .toList();

            proxy.cut();
            node.request(requests);
            until(node.persistence.store()::isFailing);
            proxy.heal();

            assertThat(node.await(ClusterInput.OwnerFound.class, requests.size()))
                    .map(ClusterInput.OwnerFound::request)
                    .isEqualTo(requests);
            assertThat(node.await(ClusterInput.TickReached.class, 1)).hasSizeBetween(3, 4);
        }
    }

    @Test
    void aFencedNodeLearnsOfItFromAClaim() {
        var node = new Node(database);
        database.execute("CALL teem.fence(" + node.id + ", NULL, NULL)");

        node.request(List.of(new OwnerRequest(MEADOW, Mode.CLAIM)));

        until(() -> catchThrowable(node::drain) != null);
        assertThat(catchThrowable(node::drain)).hasMessageContaining("taken over");
    }

    @Test
    void laterNodesAndARestoredBackupContinueAfterEveryTickAndLease(@TempDir Path folder) {
        var first = new Node(database);
        var second = new Node(database);
        second.request(List.of(new IdLeaseRequest(0, IdAllocator.LEASE_SIZE)));
        long lastLeased = second.await(ClusterInput.IdsLeased.class, 1).get(0).firstId() + IdAllocator.LEASE_SIZE - 1;
        second.save(900);
        first.save(800);
        database.location().backUp(folder.resolve("backups"));
        second.persistence.close();

        var third = new Node(database);
        TestDatabase elsewhere = TestPostgres.shared().newDatabase();
        elsewhere.location().restore(folder.resolve("backups"));
        var restored = new Node(elsewhere);
        new StoreLocation.Folder(folder.resolve("data")).restore(folder.resolve("backups"));

        try (var single = new PersistenceFixture(folder.resolve("data"))) {
            assertThat(List.of(third.world, restored.world, single.world)).allSatisfy(world -> {
                assertThat(world.tick()).isEqualTo(900);
                assertThat(world.services().ids().peek()).isGreaterThan(lastLeased);
            });
            assertThat(List.of(third.persistence, restored.persistence, single.persistence))
                    .allMatch(later -> later.runNumber() > second.persistence.runNumber());
            assertThat(second.persistence.runNumber()).isGreaterThan(first.persistence.runNumber());
            assertThat(NodeProgress.readAll(single.persistence.store())).isEmpty();
        }
        assertThat(NodeProgress.readAll(third.persistence.store()))
                .containsOnlyKeys(NodeProgress.keyOf(first.id), NodeProgress.keyOf(third.id));
        assertThat(third.world.services().ids().isFromBeforeRestart(lastLeased)).isFalse();
        assertThat(restored.world.services().ids().isFromBeforeRestart(lastLeased))
                .isTrue();
    }
}
