package dev.teem.server.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Answer;
import dev.teem.server.core.command.Result;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class UnsavedTest {
    private final Unsaved unsaved = new Unsaved();
    private final List<Answer> sent = new ArrayList<>();

    @Test
    void anAnswerWaitsUntilItsOwnTickIsOnDisk() {
        unsaved.deliver(10, answer(1, true), sent::add);
        unsaved.deliver(11, answer(2, true), sent::add);
        unsaved.deliver(11, answer(3, false), sent::add);

        unsaved.settle(9, false);
        assertThat(sent).map(Answer::requestId).containsExactly(3);
        unsaved.settle(10, false);
        assertThat(sent).map(Answer::requestId).containsExactly(3, 1);
        assertThat(unsaved.isAwaited()).isTrue();
        unsaved.settle(11, false);
        assertThat(sent).map(Answer::requestId).containsExactly(3, 1, 2);
        assertThat(unsaved.isAwaited()).isFalse();
    }

    @Test
    void whenTheDiskFailsOnlyWhatItDoesNotHoldIsRefused() {
        unsaved.deliver(10, answer(1, true), sent::add);
        unsaved.deliver(11, answer(2, true), sent::add);

        unsaved.settle(10, true);

        assertThat(sent.get(0)).isEqualTo(answer(1, true));
        assertThat(sent.get(1).refusal().code()).isEqualTo(Refusal.Code.UNAVAILABLE);
        assertThat(sent.get(1).results()).isEmpty();
    }

    private static Answer answer(int requestId, boolean awaitsSave) {
        return new Answer(1, requestId, true, null, List.of(Result.DONE), awaitsSave);
    }
}
