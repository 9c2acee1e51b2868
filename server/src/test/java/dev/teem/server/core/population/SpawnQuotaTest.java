package dev.teem.server.core.population;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.Scene;
import org.junit.jupiter.api.Test;

class SpawnQuotaTest {
    @Test
    void aSpawnerAroundPlayersDoesNotRememberEveryoneWhoEverCame() {
        var scene = Scene.meadow("""
                rules: {posts: {archetype: post}}
                spawners:
                  band: {rules: [posts], shape: {around_players: {}}, distance: {min: 16, max: 40}, max_alive: 2}
                placements: {band: {space: meadow, spawner: band}}
                """);

        for (int guest = 0; guest < 4; guest++) {
            var player = scene.join("guest" + guest).subscribe(1).look(0);
            scene.runUntil(10, () -> !scene.living("post").isEmpty());
            player.leave();
            scene.runUntil(20, () -> scene.living("post").isEmpty());
        }

        assertThat(scene.spawner("band").quotas()).hasSizeLessThanOrEqualTo(1);
    }
}
