package dev.teem.server.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.ContentException;
import dev.teem.content.ContentReader;
import dev.teem.server.core.behavior.goal.Goals;
import dev.teem.server.core.entity.SpawnPolicy;
import org.junit.jupiter.api.Test;

class BundledWorldsTest {
    private static Scene bundled(String name) throws ContentException {
        return Scene.of(new ContentReader(Goals.CATALOG).readBundled(name));
    }

    @Test
    void theValleyFillsAroundAPlayerAndEmptiesWhenTheyLeave() throws ContentException {
        var scene = bundled("valley");
        var counters = scene.systems().population().counters();
        var ada = scene.join("ada").subscribe(3);
        for (int second = 0; second < 60; second++) {
            ada.look(second * 20);
            scene.runSeconds(1);
        }
        assertThat(counters.living(SpawnPolicy.AMBIENT)).isGreaterThan(15);
        assertThat(scene.world().spaces().releases()).isPositive();

        ada.leave();
        scene.runSeconds(90);

        assertThat(counters.living(SpawnPolicy.AMBIENT)).isZero();
        assertThat(scene.systems().terrain().columnCount()).isZero();
        assertThat(scene.world().spaces().awake()).isEmpty();
    }

    @Test
    void aNewcomerToTheUniverseGetsAHomeworldThatFills() throws ContentException {
        var scene = bundled("universe");
        var ada = scene.join("ada").subscribe(2);
        scene.runTicks(1);
        ada.look(0);
        scene.runSeconds(30);

        var home = ada.onlinePlayer().space();
        assertThat(home.name()).isEqualTo("home-" + ada.id());
        assertThat(home.systems().population().counters().living(SpawnPolicy.AMBIENT))
                .isPositive();
    }
}
