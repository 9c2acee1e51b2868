package dev.teem.server.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.CommandResponse;
import dev.teem.server.core.command.Result;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PendingRepliesTest {
    private final PendingReplies pendingReplies = new PendingReplies();
    private final List<CommandResponse> sent = new ArrayList<>();

    @Test
    void anAnswerWaitsUntilItsOwnTickIsOnDisk() {
        pendingReplies.deliver(10, answer(1, true), sent::add);
        pendingReplies.deliver(11, answer(2, true), sent::add);
        pendingReplies.deliver(11, answer(3, false), sent::add);

        pendingReplies.releaseCommitted(9, false);
        assertThat(sent).map(CommandResponse::requestId).containsExactly(3);
        pendingReplies.releaseCommitted(10, false);
        assertThat(sent).map(CommandResponse::requestId).containsExactly(3, 1);
        assertThat(pendingReplies.hasPending()).isTrue();
        pendingReplies.releaseCommitted(11, false);
        assertThat(sent).map(CommandResponse::requestId).containsExactly(3, 1, 2);
        assertThat(pendingReplies.hasPending()).isFalse();
    }

    @Test
    void whenTheDiskFailsOnlyWhatItDoesNotHoldIsRefused() {
        pendingReplies.deliver(10, answer(1, true), sent::add);
        pendingReplies.deliver(11, answer(2, true), sent::add);

        pendingReplies.releaseCommitted(10, true);

        assertThat(sent.get(0)).isEqualTo(answer(1, true));
        assertThat(sent.get(1).refusal().code()).isEqualTo(Refusal.Code.UNAVAILABLE);
        assertThat(sent.get(1).results()).isEmpty();
    }

    private static CommandResponse answer(int requestId, boolean awaitsSave) {
        return new CommandResponse(1, requestId, true, null, List.of(Result.DONE), awaitsSave);
    }
}
