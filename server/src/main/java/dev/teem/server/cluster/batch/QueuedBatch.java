package dev.teem.server.cluster.batch;

import dev.teem.protocol.v1.HostCommand;
import dev.teem.server.core.command.BatchRoute;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.ownership.Ownership;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One unfinished batch of a host that is connected to this node, with the results of its pieces so far. */
final class QueuedBatch {
    final Input.Batch input;
    /** Null for a request that only waits for its turn, and then goes to this node's tick as it is. */
    final @Nullable PortableBatch portable;
    /** See {@link BatchOrder#subjectsOf}. */
    final @Nullable Set<Object> subjects;

    final long heapBytes;
    /** Stays empty for a batch with a key, whose results travel under the key. */
    final List<Result> results = new ArrayList<>(0);

    int resultBytes;
    /** The index of the first command that is not known to have run. */
    int next;
    /** The node that the last answer has named for that command. */
    long namedNode = Ownership.NO_NODE;
    /** Since when the batch has waited for a search for its targets, or -1. */
    long searchSinceTick = -1;
    /** Since when the batch has been passed from node to node without running a command, or -1. */
    long stalledSinceTick = -1;

    /** The stream to the node that has the batch, or null while it waits here. */
    @Nullable
    BatchStream stream;
    /** The route with which the batch was last sent. */
    @Nullable
    BatchRoute route;

    QueuedBatch(Input.Batch input, @Nullable List<HostCommand> wireCommands) {
        this.input = input;
        portable = wireCommands == null
                ? null
                : new PortableBatch(input.key(), input.atomic(), input.commands(), wireCommands);
        subjects = portable == null ? null : BatchOrder.subjectsOf(portable);
        heapBytes = input.heapBytes();
    }

    /** Returns the node that is certain to finish or return this batch before any that is sent there now. */
    long nodeToFollow() {
        return stream != null && route != null && route.isExpectedWhole() && route.epoch() == stream.epoch
                ? stream.node
                : BatchOrder.NONE;
    }

    /** Returns the next commands, up to a limit. */
    List<Command> nextCommands(int limit) {
        return input.commands().subList(next, Math.min(input.commands().size(), next + limit));
    }
}
