package dev.teem.server.core.combat;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.teem.server.core.Scene;
import dev.teem.server.core.ScenePlayer;
import dev.teem.server.core.command.action.PickUpAction;
import dev.teem.server.core.command.host.DamageCommand;
import dev.teem.server.core.command.host.RemoveCommand;
import dev.teem.server.core.command.host.ReserveCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.entity.AppearCause;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityKind;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.entity.SpawnPolicy;
import dev.teem.server.core.reservation.ClaimAction;
import dev.teem.server.core.reservation.ClaimKey;
import dev.teem.server.core.reservation.Outcome;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Who is credited with a death, what it drops, and who may take that. */
class KillCreditTest {
    private final Scene scene = Scene.meadow("""
            archetypes:
              stag:
                behavior: still
                loot_lock: 10s
                drops: [{item: hide}]
                variants: [{name: white, drops: [{item: antler}]}]
              giant: {behavior: still, health: 100000}
            """);
    private final ScenePlayer ada = scene.join("ada").subscribe(1);
    private final ScenePlayer bob = scene.join("bob").subscribe(1);
    private final Entity stag = scene.spawn("stag", at(2, 0));

    private Entity pet(String archetype, ScenePlayer owner) {
        return scene.entity(scene.host(new SpawnCommand("meadow", archetype, "", 0, at(1, 0), false, false, owner.id()))
                .id());
    }

    private void hurtStag(int amount, long attacker) {
        scene.host(new DamageCommand(stag.id(), amount, attacker));
    }

    private List<Entity> drops() {
        return scene.systems().entities().all().stream()
                .filter(entity -> entity.kind() == EntityKind.DROP)
                .toList();
    }

    private Died death() {
        assertThat(scene.events(Died.class)).hasSize(1);
        return scene.events(Died.class).get(0);
    }

    private Outcome claim(long holder, Entity drop) {
        return scene.host(new ReserveCommand(ClaimAction.CLAIM, holder, ClaimKey.whole(drop.id()), 0, 0))
                .reservation();
    }

    @Test
    void aDeathListsEachAttackersDamageWithoutOverkillAndAPetsUnderItsOwner() {
        var pet = pet("post", ada);
        var wild = scene.spawn("post", at(5, 5));
        hurtStag(1, 0);
        hurtStag(2, ada.id());
        hurtStag(1, bob.id());
        hurtStag(3, wild.id());
        hurtStag(50, pet.id());

        assertThat(death().damageBy()).containsOnly(entry(ada.id(), 5), entry(bob.id(), 1), entry(wild.id(), 3));
        assertThat(death())
                .extracting(Died::id, Died::archetype, Died::at, Died::killer)
                .containsExactly(stag.id(), "stag", at(2, 0), pet.id());
        assertThat(scene.events(Hit.class))
                .last()
                .extracting(Hit::amount, Hit::dealt)
                .containsExactly(50, 3);
        assertThat(scene.world().services().deathCounts().of(DeathCounts.Killer.PLAYER))
                .isOne();
    }

    @Test
    void damageFromAPetThatIsGoneIsStillItsOwners() {
        var pet = pet("post", ada);
        hurtStag(1, pet.id());
        scene.host(new RemoveCommand(pet.id()));

        scene.space().lifecycle().onHit(scene.systems().combat().applyTrueDamage(stag, 99, pet.id()));
        scene.runTicks(1);

        assertThat(death().damageBy()).containsOnly(entry(ada.id(), 10));
    }

    @Test
    void aFightStartsOverAfterEvadingOrAFullRecovery() {
        hurtStag(4, ada.id());
        hurtStag(-4, 0);
        scene.runSeconds(11);
        hurtStag(1, bob.id());
        scene.kill(stag);
        assertThat(death().damageBy()).containsOnlyKeys(bob.id());

        var second = scene.spawn("stag", at(3, 0));
        scene.host(new DamageCommand(second.id(), 4, ada.id()));
        scene.systems().combat().setEvading(second, true);
        scene.kill(second);
        assertThat(scene.events(Died.class).get(1).damageBy()).isEmpty();
    }

    @Test
    void aSwarmOfWildAttackersDoesNotPushAPlayerOutOfTheBoundedShares() {
        var giant = scene.spawn("giant", at(4, 4));
        scene.host(new DamageCommand(giant.id(), 1, ada.id()));
        var spawns = new SpawnCommand[DamageShares.MAX_SHARES + 50];
        Arrays.setAll(spawns, i -> SpawnCommand.creature("meadow", "post", at(i % 32, 8 + i / 32)));
        scene.batch(scene.batch(spawns).stream()
                .map(wild -> new DamageCommand(giant.id(), 2, wild.id()))
                .toArray(DamageCommand[]::new));

        scene.host(new DamageCommand(giant.id(), Integer.MAX_VALUE, bob.id()));

        assertThat(death().damageBy())
                .hasSize(DamageShares.MAX_SHARES)
                .contains(entry(ada.id(), 1))
                .containsKey(bob.id());
    }

    @Test
    void aFullLedgerForgetsTheVictimThatWasHitLongestAgo() {
        var ledger = new DamageLedger();
        for (int victim = 1; victim <= DamageLedger.MAX_SHARES_PER_SPACE; victim++) {
            ledger.record(victim, 7, null, 1);
        }
        ledger.record(1, 7, null, 1);

        ledger.record(DamageLedger.MAX_SHARES_PER_SPACE + 1, 7, null, 1);

        assertThat(ledger.record(1, 7, null, 1).byAttacker()).containsOnly(entry(7L, 3));
        assertThat(ledger.record(2, 7, null, 1).byAttacker()).containsOnly(entry(7L, 1));
    }

    @Test
    void aCreatureThatOnlyWildCreaturesHurtLeavesACorpseAndNoDrops() {
        hurtStag(99, scene.spawn("post", at(5, 5)).id());

        assertThat(stag.isInWorld() && !stag.isAlive()).isTrue();
        assertThat(drops()).isEmpty();
        assertThat(scene.world().services().deathCounts().of(DeathCounts.Killer.WILD_CREATURE))
                .isOne();
    }

    @Test
    void onePointOfAPetsDamageEarnsItsOwnerTheLootOfAWildCreaturesKill() {
        hurtStag(1, pet("post", ada).id());
        hurtStag(99, scene.spawn("post", at(5, 5)).id());
        var hide = drops().get(0);

        assertThat(bob.attempt(new PickUpAction(hide.id())).message()).contains("locked to other players");
        assertThat(ada.attempt(new PickUpAction(hide.id()))).isNull();
        assertThat(ada.items()).containsOnly(entry("hide", 1));
    }

    @Test
    void lootThatNoPlayerEarnedIsNotLocked() {
        scene.kill(stag);

        assertThat(bob.attempt(new PickUpAction(drops().get(0).id()))).isNull();
    }

    @Test
    void aVariantDropsItsOwnLoot() {
        var white = Entity.creature(
                scene.world().services().ids().next(),
                stag.archetype(),
                "white",
                SpawnPolicy.PLACED,
                Path.standing(at(3, 3), scene.now(), 0, 0));
        scene.systems().healthSystem().initHealth(white);
        scene.space().lifecycle().add(white, AppearCause.PLACED);

        scene.kill(white);

        assertThat(drops()).extracting(Entity::type).containsExactly("antler");
    }

    @Test
    void aHostCanReserveALockedDropOnlyForThoseWhoEarnedIt() {
        hurtStag(99, ada.id());
        var hide = drops().get(0);

        assertThat(List.of(
                        bob.id(),
                        pet("post", bob).id(),
                        scene.spawn("post", at(5, 5)).id()))
                .allMatch(holder -> claim(holder, hide) == Outcome.DENIED_TAKEN);
        assertThat(claim(pet("post", ada).id(), hide)).isEqualTo(Outcome.GRANTED);
    }

    @Test
    void aStrangersPetFetchesOtherDropsAndTakesTheLockedOneWhenTheLockEnds() {
        hurtStag(99, ada.id());
        scene.drop("bone", at(-9, 0));
        pet("hound", bob);

        scene.runSeconds(9);
        assertThat(bob.items()).containsOnlyKeys("bone");

        scene.runUntil(6, () -> bob.items().containsKey("hide"));
    }

    @Test
    void aHostsLockAdmitsTheListedPlayersPetsAndEndsOnTime() {
        var spawn =
                new SpawnCommand("meadow", "", "gem", 1, at(1, 1), false, false, 0, List.of(ada.id(), stag.id()), 20);
        var gem = scene.entity(scene.host(spawn).id());
        long spawnedTick = scene.now();
        assertThat(claim(stag.id(), gem)).isEqualTo(Outcome.DENIED_TAKEN);

        scene.runUntil(2, () -> scene.now() == spawnedTick + 18);
        assertThat(bob.attempt(new PickUpAction(gem.id())).message()).contains("1 tick more");
        assertThat(bob.attempt(new PickUpAction(gem.id()))).isNull();

        scene.host(new SpawnCommand("meadow", "", "gem", 1, at(6, 6), false, false, 0, List.of(ada.id()), 2000));
        pet("hound", ada);
        scene.runUntil(10, () -> ada.items().containsKey("gem"));
    }
}
