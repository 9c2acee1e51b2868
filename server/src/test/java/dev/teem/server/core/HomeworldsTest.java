package dev.teem.server.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.building.AdmitOptions;
import dev.teem.server.core.combat.Combat;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.action.AttackAction;
import dev.teem.server.core.command.action.TravelAction;
import dev.teem.server.core.command.host.AdmitCommand;
import dev.teem.server.core.command.host.FoundHoldingCommand;
import dev.teem.server.core.command.host.TeleportCommand;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.player.SavedHolding;
import dev.teem.server.core.player.SessionEvent;
import dev.teem.server.core.space.SavedSpace;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HomeworldsTest {
    private static final String UNIVERSE = Scene.MEADOW
                    .replace("day_length: 0", "players: {pet: hound, pvp: true}, budgets: {ring_cells: 2}")
                    .replace(
                            "spaces:\n",
                            "spaces:\n  vault: {public: false}\n  tundra: {template: true, terrain: {hills: {height: 64, amplitude: 9, scale: 50, ground: grass, rock: stone}}}\n")
            + """
            buildings: {igloo: {space: tundra, door: [0, 90, 0]}}
            species: {yeti: {homeworld: tundra}}
            universe:
              size: [9, 9]
              starter_protection: 60s
              holdings_per_system: 2
              galaxies: {core: {at: [0, 0], size: [4, 2], tile: {size: [4, 2], system_size: 2, fill: 1}}}
            """;

    private final Scene scene = Scene.of(UNIVERSE);

    private Refusal refusalOfJoin(String name, String species) {
        return ((SessionEvent.Disconnected) scene.awaitSessionEvent(scene.connect(name, species))).why();
    }

    @Test
    void freeSystemsGoFirstThenTheEmptiestUntilTheUniverseIsFull() {
        var systems = Stream.of("a", "b", "c", "d")
                .map(name -> scene.join(name)
                        .onlinePlayer()
                        .player()
                        .homeworld()
                        .system()
                        .id())
                .toList();

        assertThat(List.of(Set.copyOf(systems.subList(0, 2)), Set.copyOf(systems.subList(2, 4))))
                .containsOnly(Set.of("core/0_0/0_0", "core/0_0/2_0"));
        assertThat(refusalOfJoin("e", "").code()).isEqualTo(Refusal.Code.UNIVERSE_FULL);
        assertThat(scene.restart()
                        .join("a")
                        .onlinePlayer()
                        .player()
                        .homeworld()
                        .system()
                        .id())
                .isEqualTo(systems.get(0));
    }

    @Test
    void anUnknownSpeciesIsRefusedWithTheKnownOnes() {
        assertThat(refusalOfJoin("ada", "elf").message()).contains("elf", "yeti");
        assertThat(scene.world().universe().holdings()).isZero();
    }

    @Test
    void aJoinThatIsAbandonedRepeatedOrCrashedFoundsOneHolding() {
        for (int ticks = 0; ticks < 12; ticks++) {
            scene.connect("ada", "");
            long session = scene.runTicks(ticks).connect("ada", "");
            scene.runTicks(1).send(new Input.Leave(session)).runTicks(1);
            if (ticks % 3 == 0) {
                scene.crash();
            }
        }
        scene.join("ada");

        assertThat(scene.restart().world().universe().holdings()).isEqualTo(1);
        assertThat(scene.disk().all(SavedSpace.class)).hasSize(1);
    }

    @Test
    void protectionKeepsOthersOutUntilItsOwnerTravelsOrItRunsOut() {
        var ada = scene.join("ada");
        var bob = scene.join("bob");
        var cyd = scene.join("cyd");
        assertThat(bob.attempt(new TravelAction("home-" + ada.id())).message()).contains("starter protection");
        assertThat(bob.attempt(new TravelAction("vault")).message()).contains("not public");

        assertThat(ada.attempt(new TravelAction("meadow"))).isNull();
        assertThat(bob.attempt(new TravelAction("home-" + ada.id()))).isNull();
        assertThat(bob.onlinePlayer().pets())
                .singleElement()
                .matches(pet -> pet.space().equals("home-" + ada.id()));

        cyd.leave();
        assertThat(bob.attempt(new TravelAction("home-" + cyd.id())))
                .isEqualTo(Refusal.refused("home-" + cyd.id() + " is under starter protection."));
        scene.runSeconds(90);
        assertThat(bob.attempt(new TravelAction("home-" + cyd.id()))).isNull();
    }

    @Test
    void aProtectedPlayerNeitherTakesNorDealsPlayerDamageAndNobodyTravelsFromCombat() {
        var ada = scene.join("ada");
        var bob = scene.join("bob");
        bob.attempt(new TravelAction("meadow"));
        scene.host(new TeleportCommand(ada.id(), "meadow", bob.feet()));

        assertThat(List.of(ada.attempt(new AttackAction(bob.id())), bob.attempt(new AttackAction(ada.id()))))
                .containsOnly(Combat.protectionRefusal());
        scene.runSeconds(60);
        assertThat(ada.attempt(new AttackAction(bob.id()))).isNull();
        assertThat(ada.attempt(new TravelAction("home-" + ada.id())).message()).contains("10 s of combat");
    }

    @Test
    void aHomeworldThatNobodyIsInLeavesMemoryAndKeepsItsKeys() {
        var ada = scene.join("ada").subscribe(1);
        String home = "home-" + ada.id();
        long pet = scene.living("hound").get(0).id();
        scene.host(new AdmitCommand(pet, home + "/igloo", 0, new AdmitOptions(false, 9999, 0, false)));

        ada.leave();
        scene.runSeconds(62);

        assertThat(scene.world().spaces().find(home)).isNull();
        assertThat(scene.world().spaces().entityCount()).isZero();
        assertThat(scene.join("ada").onlinePlayer().pets())
                .extracting(Entity::id)
                .containsExactly(pet);
    }

    @Test
    void aHostFoundsHoldingsWhileASystemHasRoom() {
        var ada = scene.join("ada");
        String system = ada.onlinePlayer().player().homeworld().system().id();

        var results = scene.restart()
                .batch(
                        new FoundHoldingCommand(ada.id(), system),
                        new FoundHoldingCommand(ada.id(), system),
                        new FoundHoldingCommand(ada.id(), "core/0_0/1_1"));

        assertThat(results)
                .extracting(result ->
                        result.refusal() == null ? null : result.refusal().code())
                .containsExactly(null, Refusal.Code.REFUSED, Refusal.Code.NOT_FOUND);
        assertThat(scene.disk().all(SavedHolding.class)).hasSize(2);
    }
}
