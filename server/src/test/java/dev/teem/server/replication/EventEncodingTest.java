package dev.teem.server.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.Implementations;
import dev.teem.server.core.base.Event;
import org.junit.jupiter.api.Test;

class EventEncodingTest {
    @Test
    void everyKindOfEventHasAnEncoding() {
        assertThat(EventEncoding.handledTypes()).hasSameElementsAs(Implementations.of(Event.class));
    }
}
