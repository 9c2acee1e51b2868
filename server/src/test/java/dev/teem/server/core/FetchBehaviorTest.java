package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Cell;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.entity.Entity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FetchBehaviorTest {
    private final Scene scene = Scene.meadow();
    private final ScenePlayer ada = scene.join("ada").subscribe(1);

    private Entity pet(Position at) {
        return scene.entity(scene.host(new SpawnCommand("meadow", "hound", "", 0, at, true, false, ada.id()))
                .id());
    }

    @Test
    void oneOfThePetsWalksRoundTheWallAndBringsTheMeat() {
        scene.fill("stone", new Cell(5, 64, -6), new Cell(5, 67, 6));
        var pets = List.of(pet(at(0, 1)), pet(at(0, -1)), pet(at(-1, 0)));
        var farthest = new HashMap<Entity, Integer>();
        scene.onTick(output ->
                pets.forEach(pet -> farthest.merge(pet, scene.feetOf(pet).cellX(), Math::max)));

        scene.kill(scene.spawn("boar", at(9, 0)));
        scene.runUntil(20, () -> !ada.items().isEmpty());

        assertThat(ada.items()).containsExactly(Map.entry("meat", 1));
        assertThat(farthest.values()).filteredOn(x -> x > 2).hasSize(1);
    }

    @Test
    void everyReachableDropIsDeliveredOnceAndTheRestAreLeft() {
        scene.fill("stone", new Cell(8, 64, -10), new Cell(8, 67, 10));
        scene.fill("stone", new Cell(-14, 64, -2), new Cell(-10, 68, 2));
        var commands = new ArrayList<Command>();
        var dice = new Random(3);
        for (int i = 0; i < 500; i++) {
            var place = i % 10 == 0
                    ? Position.floorOf(-12, 69, i % 3 - 1)
                    : at(dice.nextInt(6) + (i % 2 == 0 ? 10 : 1), dice.nextInt(21) - 10);
            commands.add(new SpawnCommand("meadow", "", i % 10 == 0 ? "star" : "bone", 1, place, false, false, 0));
        }
        for (int i = 0; i < 50; i++) {
            commands.add(new SpawnCommand("meadow", "hound", "", 0, at(0, i % 5), false, false, ada.id()));
        }
        scene.batch(commands.toArray(Command[]::new));

        scene.runUntil(180, () -> ada.items().getOrDefault("bone", 0) == 450);

        assertThat(ada.items()).containsOnlyKeys("bone");
    }
}
