package dev.teem.server.core.behavior.goal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Content;
import dev.teem.content.ContentReader;
import dev.teem.content.GoalDefinition;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class GoalsTest {
    private static final Path REFERENCE = Path.of("../docs/content.md");

    @Test
    void theReferenceNamesEveryGoalAndParameterAndShowsTheBuiltInBehaviors() throws Exception {
        String reference = Files.readString(REFERENCE);

        for (var type : Goals.CATALOG.types()) {
            assertThat(reference).contains("`" + type.name() + "`");
            type.parameters().forEach(parameter -> assertThat(reference).contains("`" + parameter.name() + "`"));
        }
        Goals.CATALOG
                .builtInBehaviors()
                .forEach((name, yaml) -> assertThat(reference).contains("| `" + name + "` | `" + yaml + "` |"));
    }

    @Test
    void theBehaviorsOfTheReferenceReadWithTheirDefaults() throws Exception {
        var example =
                Pattern.compile("```yaml\n(behaviors:.*?)```", Pattern.DOTALL).matcher(Files.readString(REFERENCE));
        assertThat(example.find()).isTrue();
        Content content = new ContentReader(Goals.CATALOG).readYaml("spaces: {a: {}}\n" + example.group(1));

        var pack = content.behaviors().get("pack-hunter").goals();
        assertThat(pack.get(0).get(FleeGoal.FROM)).isEqualTo(FleeGoal.Danger.ATTACKERS);
        assertThat(pack.get(0).get(FleeGoal.LASTS_TICKS)).isEqualTo(100);
        assertThat(pack.get(1).get(AttackGoal.TARGETS)).isEqualTo(AttackGoal.Targets.ENEMIES);
        assertThat(pack.get(1).get(AttackGoal.NEEDS_SIGHT)).isTrue();
        assertThat(pack.get(2).get(FollowGoal.WITHIN)).isEqualTo(6);
        GoalDefinition hunt = content.behaviors().get("hunt").goals().get(0);
        assertThat(hunt.get(AttackGoal.NEEDS_SIGHT)).isFalse();
    }
}
