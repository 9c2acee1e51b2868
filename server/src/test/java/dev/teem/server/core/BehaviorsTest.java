package dev.teem.server.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.behavior.goal.Goals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class BehaviorsTest {
    @Test
    void theRulesDescribeEveryBehaviorAndNoOther() throws IOException {
        String rules = Files.readString(Path.of("../docs/rules.md"));
        String table = rules.substring(rules.indexOf("| Behavior |")).split("\n\n", 2)[0];

        assertThat(Pattern.compile("(?m)^\\| `(\\w+)`").matcher(table).results().map(row -> row.group(1)))
                .containsExactlyInAnyOrderElementsOf(
                        Goals.CATALOG.builtInBehaviors().keySet());
    }

    @Test
    void theReleasedBehaviorsRemain() {
        assertThat(Goals.CATALOG.builtInBehaviors().keySet())
                .contains("still", "wander", "flee", "hunt", "fetch", "commute");
    }
}
