package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.command.console.ReloadCommand;
import dev.teem.server.core.command.host.SetStateCommand;
import dev.teem.server.core.command.host.SetStatsCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.entity.AppearCause;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.entity.SpawnPolicy;
import dev.teem.server.core.entity.StatOverrides;
import dev.teem.server.core.entity.Stats;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ContentStatsTest {
    private static final String GUARD = """
            archetypes:
              crow: {moves: fly}
              guard:
                behavior: still
                health: 20
                damage: 2
                speed: 3
                armor: 1
                reach: 15
                attack_cooldown: 1.5s
                attributes: {level: "5"}
                variants: [{name: captain, health: 40, damage: 4, armor: 3, speed: 5, attributes: {level: "9"}}]
            """;
    private static final Stats GUARD_STATS = new Stats(3, 20, 2, 1, 15, 30, false);

    private final Scene scene = Scene.meadow(GUARD);

    private static Map<String, Bytes> level(String text) {
        return Map.of("level", new Bytes(text.getBytes(UTF_8)));
    }

    @Test
    void aCreatureHasItsArchetypesStatsAndAttributes() {
        var guard = scene.spawn("guard", at(0, 0));

        assertThat(guard.stats()).isEqualTo(GUARD_STATS);
        assertThat(guard.attributes()).isEqualTo(level("5"));
        assertThat(scene.spawn("crow", at(3, 0)).stats().fly()).isTrue();
    }

    @Test
    void aVariantHasItsOwnAndFollowsAReload() {
        var captain = Entity.creature(
                scene.world().services().ids().next(),
                scene.world().content().archetypes().get("guard"),
                "captain",
                SpawnPolicy.PLACED,
                Path.standing(at(0, 0), scene.now(), 0, 0));
        scene.systems().healthSystem().initHealth(captain);
        assertThat(captain.stats()).isEqualTo(new Stats(5, 40, 4, 3, 15, 30, false));
        assertThat(captain.attributes()).isEqualTo(level("9"));
        scene.space().lifecycle().add(captain, AppearCause.PLACED);

        scene.host(new ReloadCommand(Scene.read(
                Scene.MEADOW, GUARD.replace("health: 40", "health: 25").replace("reach: 15", "reach: 2"))));

        assertThat(captain.stats()).isEqualTo(new Stats(5, 25, 4, 3, 2, 30, false));
        assertThat(captain.health()).isEqualTo(25);
    }

    @Test
    void anAttributeThatAHostRemovedStaysRemovedAndOnlyFromThatCreature() {
        long id = scene.host(new SpawnCommand("meadow", "guard", "", 0, at(0, 0), true, false, 0))
                .id();

        scene.host(new SetStateCommand(id, null, null, null, null, null, null, Map.of("level", Bytes.EMPTY)));

        assertThat(scene.spawn("guard", at(3, 0)).attributes()).isEqualTo(level("5"));
        assertThat(scene.restart().entity(id).attributes()).isEmpty();
    }

    @Test
    void clearedStatsGoBackToTheContent() {
        var guard = scene.spawn("guard", at(0, 0));
        scene.host(new SetStatsCommand(guard.id(), new StatOverrides(9f, 9, 9, 9, 9f, 9, true)));

        scene.host(new SetStatsCommand(guard.id(), StatOverrides.NONE, Set.of("armor", "fly")));
        assertThat(guard.stats()).isEqualTo(new Stats(9, 9, 9, 1, 9, 9, false));

        scene.host(new SetStatsCommand(guard.id(), StatOverrides.NONE, Set.copyOf(StatOverrides.NAMES)));
        assertThat(guard.stats()).isEqualTo(GUARD_STATS);
    }
}
