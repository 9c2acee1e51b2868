package dev.teem.server.admin.console;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.Scene;
import dev.teem.server.core.command.action.AttackAction;
import org.junit.jupiter.api.Test;

class GoalInspectionTest {
    private final Scene scene = Scene.meadow("""
            factions:
              pack: {hostile: [players]}
            effects:
              chill: {lasts: 60s, multiply: {speed: 0.9}}
            behaviors:
              wary:
                - {do: flee, when: {health: {max: 0.25}}}
                - {do: follow}
                - {do: attack, targets: attackers}
                - {do: idle}
            archetypes:
              jackal: {faction: pack, behavior: wary, health: 100, damage: 1, on_hit: chill}
            """);

    @Test
    void whyAndTraceExplainAFight() {
        var ada = scene.join("ada").subscribe(1);
        var jackal = scene.spawn("jackal", at(2, 0));
        scene.runSeconds(1);
        assertThat(new EntityInspector(scene.world(), jackal.id()).why())
                .contains("goal idle: standing", "not flee: its condition health does not hold")
                .contains("not follow: it has no owner", "not attack: ", "faction pack");

        assertThat(ada.attempt(new AttackAction(jackal.id()))).isNull();
        scene.runSeconds(3);

        var inspector = new EntityInspector(scene.world(), jackal.id());
        assertThat(inspector.why())
                .contains("goal attack: ", "threat on player " + ada.id())
                .doesNotContain("not attack");
        assertThat(inspector.decisions())
                .map(entry -> entry.decision().describe())
                .filteredOn(text -> text.startsWith("goal"))
                .satisfiesExactly(
                        first -> assertThat(first).startsWith("goal is now idle"),
                        second -> assertThat(second).startsWith("goal is now attack"));
        assertThat(new EntityInspector(scene.world(), ada.id()).why()).contains("effects chill until tick");
    }
}
