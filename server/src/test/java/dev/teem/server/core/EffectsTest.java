package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.building.AdmitOptions;
import dev.teem.server.core.combat.Effects;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.console.ReloadCommand;
import dev.teem.server.core.command.host.AdmitCommand;
import dev.teem.server.core.command.host.ApplyEffectCommand;
import dev.teem.server.core.command.host.CreateSpaceCommand;
import dev.teem.server.core.command.host.DamageCommand;
import dev.teem.server.core.command.host.PromoteCommand;
import dev.teem.server.core.command.host.RemoveEffectCommand;
import dev.teem.server.core.command.host.SetStatsCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.command.host.SteerCommand;
import dev.teem.server.core.command.host.TeleportCommand;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.StatOverrides;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EffectsTest {
    private static final String WORLD = """
            spaces:
              cave: {template: true, terrain: {flat: {height: 64, ground: stone}}}
            archetypes:
              ox: {behavior: still, health: 100, armor: 5, damage: 4, speed: 4}
              spider: {behavior: hunt, damage: 1, on_hit: chill}
            """;
    private static final String EFFECTS = """
            effects:
              poison: {lasts: 6s, every: 1s, damage: 1}
              mend: {lasts: 3s, damage: -2}
              chill: {lasts: 4s, multiply: {speed: 0.5}, add: {armor: -7}}
              root: {lasts: 3s, multiply: {speed: 0}}
              rage: {lasts: 4s, add: {damage: 2, speed: 2}, multiply: {damage: 1.5}}
            """;

    private final Scene scene = Scene.meadow(WORLD, EFFECTS);
    private final Entity ox = scene.spawn("ox", at(3, 0));

    private void apply(long id, String effect) {
        scene.host(new ApplyEffectCommand(id, effect, 0, 0));
    }

    private long ticksLeft(long id, String effect) {
        return scene.entity(id).effects().get(effect).endTick() - scene.now();
    }

    @Test
    void poisonIgnoresArmorAndIsCreditedToItsSource() {
        var caster = scene.spawn("post", at(9, 9));

        scene.host(new ApplyEffectCommand(ox.id(), "poison", caster.id(), 0));

        assertThat(scene.runTicks(19).entity(ox.id()).health()).isEqualTo(100);
        assertThat(scene.runTicks(1).entity(ox.id()).health()).isEqualTo(99);
        assertThat(scene.runSeconds(10).entity(ox.id()).health()).isEqualTo(94);
        assertThat(scene.events(Hit.class)).hasSize(6).allMatch(hit -> hit.attacker() == caster.id());
        assertThat(ox.effects()).isEmpty();
    }

    @Test
    void negativeDamageHealsUpToTheMaximum() {
        scene.host(new DamageCommand(ox.id(), 10, 0));

        apply(ox.id(), "mend");

        assertThat(scene.runSeconds(1).entity(ox.id()).health()).isEqualTo(97);
        assertThat(scene.runSeconds(5).entity(ox.id()).health()).isEqualTo(100);
    }

    @Test
    void applyingAgainRestartsTheTimeAndNeitherStacksNorPutsOffTheDoses() {
        for (int tick = 0; tick <= 60; tick++) {
            apply(ox.id(), "poison");
        }

        assertThat(ox.health()).isEqualTo(97);
        assertThat(scene.world().services().effectCounts().applied()).isEqualTo(61);
        assertThat(ticksLeft(ox.id(), "poison")).isEqualTo(120);
        assertThat(scene.runSeconds(10).entity(ox.id()).health()).isEqualTo(91);
    }

    @Test
    void allAdditionsComeBeforeAllMultiplicationsOnTopOfOverrides() {
        scene.host(new SetStatsCommand(ox.id(), new StatOverrides(10f, null, null, null, null, null, null)));
        var before = ox.stats();

        apply(ox.id(), "chill");
        apply(ox.id(), "rage");

        assertThat(ox.stats().speed()).isEqualTo(6);
        assertThat(ox.stats().damage()).isEqualTo(9);
        assertThat(ox.stats().armor()).isZero();
        scene.host(new RemoveEffectCommand(ox.id(), "chill"));
        assertThat(ox.stats().speed()).isEqualTo(12);
        assertThat(scene.runSeconds(4).entity(ox.id()).stats()).isEqualTo(before);
    }

    @Test
    void aWalkIsTimedAgainWhenASlowBeginsAndEnds() {
        scene.join("ada").subscribe(1);
        scene.host(new SteerCommand(ox.id(), at(23, 0), 0));
        scene.runUntil(5, () -> ox.arrivalTick() > scene.now());

        apply(ox.id(), "chill");
        var slowedAt = scene.feetOf(ox);
        var recoveredAt = scene.runSeconds(4).feetOf(ox);

        assertThat(slowedAt.groundDistance(recoveredAt)).isBetween(7.5, 8.5);
        assertThat(recoveredAt.groundDistance(scene.runSeconds(2).feetOf(ox))).isBetween(7.5, 8.5);
    }

    @Test
    void anAttackAppliesOnHitAndAHostsDamageDoesNot() {
        var spider = scene.spawn("spider", at(1, 0));
        scene.host(new DamageCommand(ox.id(), 10, spider.id()));
        assertThat(ox.effects()).isEmpty();

        var ada = scene.join("ada").subscribe(1);
        scene.runUntil(10, () -> ada.body().effects().containsKey("chill"));

        assertThat(ada.body().effects().get("chill").source()).isEqualTo(spider.id());
        assertThat(ada.body().stats().speed()).isEqualTo(4);
    }

    @Test
    void aRootedHunterStopsAndThenTakesUpTheChaseAgain() {
        var ada = scene.join("ada").subscribe(1);
        var ghoul = scene.spawn("ghoul", at(0, 10));
        scene.runUntil(5, () -> ghoul.arrivalTick() > scene.now());

        apply(ghoul.id(), "root");
        var rootedAt = scene.feetOf(ghoul);

        assertThat(scene.runSeconds(2.9).feetOf(ghoul)).isEqualTo(rootedAt);
        scene.runUntil(6, () -> ada.body().health() < ada.body().stats().maxHealth());
    }

    @Test
    void aCreatureInABuildingTakesNoDosesWhileItsEffectRunsOut() {
        var inn = Scene.meadow(WORLD, EFFECTS, "buildings: {inn: {space: meadow, door: [-10, 64, 4]}}");
        var guest = inn.spawn("boar", at(0, 0));
        inn.batch(
                new ApplyEffectCommand(guest.id(), "poison", 0, 0),
                new AdmitCommand(guest.id(), "inn", 0, new AdmitOptions(false, 1000, 0, true)));

        inn.runSeconds(7);

        assertThat(guest.isInside()).isTrue();
        assertThat(guest.health()).isEqualTo(guest.stats().maxHealth());
        assertThat(guest.effects()).isEmpty();
    }

    @Test
    void deathEndsEveryEffect() {
        scene.host(new DamageCommand(ox.id(), 104, 0));
        apply(ox.id(), "rage");
        apply(ox.id(), "poison");

        scene.runSeconds(1);

        assertThat(ox.isAlive()).isFalse();
        assertThat(ox.effects()).isEmpty();
        assertThat(scene.systems().effects().isIdle()).isTrue();
        assertThat(scene.refusalOf(new ApplyEffectCommand(ox.id(), "mend", 0, 0))
                        .message())
                .contains("is dead");
    }

    @Test
    void effectsOfAPlayerAndAPetStandStillWhileThePlayerIsOffline() {
        var ada = scene.join("ada");
        long pet = scene.host(new SpawnCommand("meadow", "ox", "", 0, at(1, 0), true, false, ada.id()))
                .id();
        int health = ada.body().health();
        scene.batch(new ApplyEffectCommand(ada.id(), "poison", 0, 0), new ApplyEffectCommand(pet, "chill", 0, 0));
        long poisonLeft =
                scene.runTicks(27).entity(ada.id()).effects().get("poison").endTick() - scene.now();

        ada.leave();
        var again = scene.runSeconds(30).restart().join("ada");

        assertThat(ticksLeft(ada.id(), "poison")).isBetween(poisonLeft - 2, poisonLeft);
        assertThat(scene.entity(pet).stats().speed()).isEqualTo(2);
        scene.runSeconds(10);
        assertThat(again.body().health()).isEqualTo(health - 6);
        assertThat(scene.entity(pet).stats().speed()).isEqualTo(4);
    }

    @Test
    void effectsTravelBetweenSpacesWithTheirExactTime() {
        var ada = scene.join("ada");
        scene.host(new CreateSpaceCommand("den", "cave", 1));
        for (long id : List.of(ada.id(), ox.id())) {
            apply(id, "poison");
            long endTick = scene.now() + ticksLeft(id, "poison");

            scene.runTicks(7).host(new TeleportCommand(id, "den", at(0, 0)));
            scene.runUntil(3, () -> scene.entity(id).space().equals("den"));

            assertThat(scene.now() + ticksLeft(id, "poison")).isEqualTo(endTick);
        }
    }

    @Test
    void anEffectRunsInAnEmptyInstanceButStandsStillWhileThatIsUnloaded() {
        scene.host(new CreateSpaceCommand("den", "cave", 1));
        long id = scene.host(new SpawnCommand("den", "ox", "", 0, at(0, 0), true, false, 0))
                .id();
        scene.host(new ApplyEffectCommand(id, "poison", 0, 90 * 20));

        assertThat(scene.runSeconds(80).entity(id).health()).isEqualTo(20);
        scene.restart().runSeconds(30);
        assertThat(scene.entity(id)).isNull();
        scene.host(SpawnCommand.creature("den", "post", at(5, 5)));

        assertThat(scene.entity(id).health()).isEqualTo(20);
        assertThat(scene.runSeconds(30).entity(id).health()).isEqualTo(10);
    }

    @Test
    void theSavedTimeOfAnEffectWithoutDamageKeepsUp() {
        scene.host(new PromoteCommand(ox.id()));
        scene.host(new ApplyEffectCommand(ox.id(), "chill", 0, 1000));

        scene.runTicks(610).restart();

        assertThat(ticksLeft(ox.id(), "chill")).isBetween(385L, 410L);
        assertThat(scene.entity(ox.id()).stats().speed()).isEqualTo(2);
    }

    @Test
    void aReloadEditsRunningEffectsAndEndsThoseThatItRemoves() {
        var ada = scene.join("ada");
        apply(ada.id(), "poison");
        ada.leave();
        apply(ox.id(), "poison");
        apply(ox.id(), "chill");

        scene.host(new ReloadCommand(
                Scene.read(Scene.MEADOW, WORLD, "effects: {chill: {lasts: 4s, multiply: {speed: 0.25}}}")));

        assertThat(ox.effects()).containsOnlyKeys("chill");
        assertThat(ox.stats().speed()).isEqualTo(1);
        assertThat(scene.join("ada").body().effects()).isEmpty();
        assertThat(scene.runSeconds(5).entity(ox.id()).health()).isEqualTo(100);
    }

    @Test
    void anUnknownEffectIsRefusedByName() {
        assertThat(scene.refusalOf(new ApplyEffectCommand(ox.id(), "posion", 0, 0))
                        .message())
                .contains("posion", "poison");
        assertThat(scene.refusalOf(new RemoveEffectCommand(ox.id(), "posion")).code())
                .isEqualTo(Refusal.Code.NOT_FOUND);
    }

    @Test
    void effectsAndTheirWorkAreBoundedAndNoDoseIsLost() {
        int limit = Effects.MAX_PER_ENTITY;
        var crowded = Scene.meadow(
                WORLD.replace("on_hit: chill", "on_hit: e0"),
                IntStream.rangeClosed(0, limit)
                        .mapToObj(i -> "e" + i + ": {lasts: 1s, damage: 1}")
                        .collect(joining(", ", "effects: {", "}")));
        var oxen = IntStream.range(0, Effects.MAX_UPDATES_PER_TICK / limit + 10)
                .mapToObj(i -> crowded.spawn("ox", at(i % 12, i / 12)))
                .toList();
        crowded.batch(oxen.stream()
                .flatMap(each ->
                        IntStream.range(0, limit).mapToObj(i -> new ApplyEffectCommand(each.id(), "e" + i, 0, 0)))
                .toArray(Command[]::new));

        assertThat(crowded.runSeconds(1).events(Hit.class)).hasSize(Effects.MAX_UPDATES_PER_TICK);
        crowded.runTicks(1);
        assertThat(oxen).allMatch(each -> each.health() == 100 - limit);

        long first = oxen.get(0).id();
        var results = crowded.batch(IntStream.rangeClosed(0, limit)
                .mapToObj(i -> new ApplyEffectCommand(first, "e" + i, 0, 0))
                .toArray(Command[]::new));
        assertThat(results.get(limit - 1).refusal()).isNull();
        assertThat(results.get(limit).refusal().code()).isEqualTo(Refusal.Code.LIMIT);
    }
}
