package dev.teem.server.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.Implementations;
import dev.teem.server.core.base.LoadRequest;
import org.junit.jupiter.api.Test;

class LoadNamesTest {
    @Test
    void everyKindOfLoadHasANameInARecording() {
        assertThat(LoadNames.handledTypes()).hasSameElementsAs(Implementations.of(LoadRequest.class));
    }
}
