package dev.teem.server.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.behavior.Behaviors;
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
                .containsExactlyInAnyOrderElementsOf(Behaviors.names());
    }

    @Test
    void theReleasedBehaviorsRemain() {
        assertThat(Behaviors.names()).contains("still", "wander", "flee", "hunt", "fetch", "commute");
    }
}
