package dev.teem.server.save;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.Implementations;
import dev.teem.server.core.base.LoadRequest;
import dev.teem.server.core.command.BatchResultsLoad;
import java.util.HashSet;
import org.junit.jupiter.api.Test;

class LoadersTest {
    @Test
    void everyKindOfLoadIsServed() {
        var served = new HashSet<>(Loaders.handledTypes());
        served.add(BatchResultsLoad.class); // WorldPersistence serves this kind itself.

        assertThat(served).hasSameElementsAs(Implementations.of(LoadRequest.class));
    }
}
