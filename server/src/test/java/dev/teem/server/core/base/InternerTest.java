package dev.teem.server.core.base;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class InternerTest {
    @Test
    void equalValuesShareOneObjectUntilTheInternerIsFull() {
        var interner = new Interner<BodySize>();
        var first = new BodySize(1, 1);

        for (int height = 1; height <= Interner.MAX_VALUES; height++) {
            var size = height == 1 ? first : new BodySize(1, height);
            assertThat(interner.intern(size)).isSameAs(size);
        }
        assertThat(interner.intern(new BodySize(1, 1))).isSameAs(first);

        interner.intern(new BodySize(2, 1));
        assertThat(interner.intern(new BodySize(1, 1))).isEqualTo(first).isNotSameAs(first);
    }
}
