package dev.teem.server.core.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.ChangeInventoryCommand;
import dev.teem.server.core.command.host.GetDataCommand;
import dev.teem.server.core.data.DataKey;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A node that has just been fenced still has its units in memory, and does not know that others may change them. */
class StaleReadsTest {
    private final ClusterScene cluster = PlayerWorlds.start(PlayerWorlds.NAMED_SPACES);

    private void checkThatAFencedNodeDoesNotAnswer(Command read) {
        var node = cluster.node(1);
        node.host(read);
        node.cutOffFromDatabase();
        cluster.fence(node);

        int request = node.post("", read);
        cluster.runSeconds(1);

        var response = node.takeResponse(request);
        assertThat(response == null || response.refusal() != null)
                .as("%s is no answer", response)
                .isTrue();
    }

    @Test
    void anEmptyInventoryIsNotRead() {
        checkThatAFencedNodeDoesNotAnswer(
                new ChangeInventoryCommand(cluster.join(1, "ada").id(), Map.of()));
    }

    @Test
    void anAbsentValueIsNotRead() {
        checkThatAFencedNodeDoesNotAnswer(new GetDataCommand(DataKey.ofWorld("season")));
    }
}
