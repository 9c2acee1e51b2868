package dev.teem.content;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class PluralTest {
    @Test
    void onlyOneTakesTheSingular() {
        assertEquals("0 ticks", Plural.count(0, "tick"));
        assertEquals("1 tick", Plural.count(1, "tick"));
        assertEquals("2 ticks", Plural.count(2, "tick"));
        assertEquals("1 entity", Plural.count(1, "entity", "entities"));
        assertEquals("21 entities", Plural.count(21, "entity", "entities"));
    }
}
