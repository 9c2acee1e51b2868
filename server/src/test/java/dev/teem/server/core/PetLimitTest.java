package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.action.TameAction;
import dev.teem.server.core.command.action.TravelAction;
import dev.teem.server.core.command.host.ChangeInventoryCommand;
import dev.teem.server.core.command.host.RemoveCommand;
import dev.teem.server.core.command.host.SetStateCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PetLimitTest {
    private static String meadowWith(int maxPets) {
        return Scene.MEADOW
                .replace("day_length: 0", "players: {max_pets: " + maxPets + "}")
                .replace("spaces:\n", "spaces:\n  moor: {terrain: {flat: {height: 64, ground: grass}}}\n");
    }

    private static SpawnCommand petOf(ScenePlayer owner) {
        return new SpawnCommand("meadow", "post", "", 0, at(1, 1), true, false, owner.id());
    }

    private static void givePets(Scene scene, ScenePlayer owner, int count) {
        scene.batch(Collections.nCopies(count, petOf(owner)).toArray(Command[]::new));
    }

    @Test
    void theDefaultLimitRefusesThe257thPetHoweverItWouldCome() {
        var scene = Scene.meadow();
        var ada = scene.join("ada");
        var boar = scene.spawn("boar", at(1, 0));
        scene.host(new ChangeInventoryCommand(ada.id(), Map.of("apple", 1)));
        givePets(scene, ada, 256);

        var limit = Refusal.limit("The player " + ada.id() + " has 256 pets, and players.max_pets is 256.");
        assertThat(scene.refusalOf(petOf(ada))).isEqualTo(limit);
        assertThat(scene.refusalOf(new SetStateCommand(boar.id(), null, null, null, ada.id(), null, null, Map.of())))
                .isEqualTo(limit);
        assertThat(ada.attempt(new TameAction(boar.id(), ""))).isEqualTo(limit);
        assertThat(ada.items()).containsEntry("apple", 1);
    }

    @Test
    void aPetThatDiesOrIsRemovedMakesRoomAtOnce() {
        var scene = Scene.of(meadowWith(1));
        var ada = scene.join("ada");
        scene.kill(scene.entity(scene.host(petOf(ada)).id()));

        var results = scene.batch(new RemoveCommand(scene.host(petOf(ada)).id()), petOf(ada));

        assertThat(results).hasSize(2).allMatch(result -> result.refusal() == null);
    }

    @Test
    void petsAboveALoweredLimitAreKeptAndTravelAlong() {
        var scene = Scene.of(meadowWith(5));
        givePets(scene, scene.join("ada"), 5);

        var ada = scene.restart(Scene.read(meadowWith(2))).join("ada");

        assertThat(scene.refusalOf(petOf(ada)).code()).isEqualTo(Refusal.Code.LIMIT);
        assertThat(ada.attempt(new TravelAction("moor"))).isNull();
        assertThat(scene.living("post")).hasSize(5).allMatch(pet -> pet.space().equals("moor"));
    }

    static final class TravelWithPets implements CallCounter.Scenario {
        @Override
        public Runnable prepare(int pets) {
            var scene = Scene.of(meadowWith(pets));
            var ada = scene.join("ada");
            givePets(scene, ada, pets);
            return () -> {
                assertThat(ada.attempt(new TravelAction("moor"))).isNull();
                assertThat(ada.onlinePlayer().pets().size()).isEqualTo(pets);
            };
        }
    }

    @Test
    void travelingWithTenTimesThePetsIsTenTimesTheWork() {
        assertThat(CallCounter.growthOf(TravelWithPets.class, 1000)).isLessThan(11);
    }
}
