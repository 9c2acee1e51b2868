package dev.teem.server.core.navmesh;

import static dev.teem.server.core.navmesh.Levels.at;
import static dev.teem.server.core.navmesh.Levels.steer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.base.Position;
import java.util.HashSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MeshFlyOrSwimTest {
    @Test
    void aFlierGoesOverATowerAndIntoAHouseByItsDoor() {
        var scene = Levels.scene(Levels.yard());
        var bat = scene.spawn("bat", at(14, 1, 2));

        assertThat(steer(scene, bat, at(6, 1, 2)).end()).isEqualTo(at(6, 1, 2));
        var inside = steer(scene, bat, at(-6, 2, 12));

        assertThat(inside.end()).isEqualTo(at(-6, 2, 12));
        assertThat(inside.length()).isBetween(22.0, 32.0);
        assertThat(scene.world().services().navMeshes().residentCount()).isZero();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.25, 0.5, 0.75})
    void aFlierFindsANarrowDoorWhereverItIs(double z) {
        var level = Levels.ground().room(-8, 0, -8, 8, 3, 8).floor(-8, -8, 8, 8, 3.5);
        var scene = Levels.scene(level.box(0, 0, -8, 0.3, 3, z).box(0, 0, z + 1, 0.3, 3, 8));

        assertThat(steer(scene, scene.spawn("bat", at(-3, 1, -5)), at(3, 1, -5)).reached())
                .isTrue();
    }

    @Test
    void aFlierDoesNotLeaveARoomWithoutADoor() {
        var scene = Levels.scene(Levels.yard());

        assertThat(steer(scene, scene.spawn("bat", at(11, 1, 11)), at(0, 1, 0)).reached())
                .isFalse();
    }

    @Test
    void aFlierTakesOffFromARamp() {
        var scene = Levels.scene(Levels.yard());

        assertThat(steer(scene, scene.spawn("bat", at(-8, 1.5, -8)), at(0, 6, 0))
                        .reached())
                .isTrue();
    }

    @Test
    void aFlierWandersAtItsAltitudeAndASwimmerInItsWater() {
        var scene = Levels.scene(MeshWalkTest.river("pond", 3));
        scene.join("ada").subscribe(1);
        var crow = scene.spawn("crow", at(0, 2, -8));
        var trout = scene.spawn("trout", at(0, -2, -8));
        var flown = new HashSet<Position>();
        var swum = new HashSet<Position>();

        scene.onTick(output -> flown.add(scene.feetOf(crow)))
                .onTick(output -> swum.add(scene.feetOf(trout)))
                .runSeconds(30);

        assertThat(flown)
                .hasSizeGreaterThan(200)
                .allMatch(feet -> feet.y() >= Position.units(1.8) && feet.y() <= Position.units(4));
        assertThat(swum).hasSizeGreaterThan(100).allMatch(feet -> feet.y() <= Position.units(-0.59));
    }
}
