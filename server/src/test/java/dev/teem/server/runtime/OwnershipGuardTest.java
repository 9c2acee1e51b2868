package dev.teem.server.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.server.core.Scene;
import dev.teem.server.save.ContentCheck;
import dev.teem.server.save.NodePersistence;
import dev.teem.server.save.WorldPersistence;
import dev.teem.server.storage.TestDatabase;
import dev.teem.server.storage.TestPostgres;
import dev.teem.storage.postgres.PostgresStore;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The node has no links here, so only a commit can tell it of its fence. */
class OwnershipGuardTest {
    private static final Duration PAUSE = Duration.ofMillis(200);

    private final TestDatabase database = TestPostgres.shared().newDatabase();
    private WorldPersistence persistence;
    private NodePersistence node;
    private OwnershipGuard guard;

    @BeforeEach
    void startANode() {
        var check = new ContentCheck(database.location(), Scene.read(TestServer.MEADOW), false);
        PostgresStore store = database.location().join("node:1", "", others -> Optional.empty(), check);
        node = new NodePersistence(store, store.cluster(), true, unit -> 1);
        persistence = WorldPersistence.open(node, check);
        guard = new OwnershipGuard(persistence.restore(), persistence, node, PAUSE);
    }

    @AfterEach
    void close() {
        persistence.close();
    }

    @Test
    void afterAPauseTheNodeCommitsBeforeItGoesOnAndSoFindsItsFence() throws InterruptedException {
        Thread.sleep(PAUSE.toMillis() + 1);
        long pauseEndNanos = System.nanoTime();
        guard.check();
        assertThat(node.confirmedNanos() - pauseEndNanos).isNotNegative();

        database.execute("CALL teem.fence(1, NULL, NULL)");
        Thread.sleep(PAUSE.toMillis() + 1);

        assertThatThrownBy(guard::check).hasMessageContaining("taken over");
    }
}
