package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.building.Terms;
import dev.teem.server.core.command.Admit;
import dev.teem.server.core.command.ChangeInventory;
import dev.teem.server.core.command.Damage;
import dev.teem.server.core.command.Orders;
import dev.teem.server.core.command.Promote;
import dev.teem.server.core.command.Remove;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.command.SendSignal;
import dev.teem.server.core.command.SetState;
import dev.teem.server.core.command.SetStats;
import dev.teem.server.core.command.Spawn;
import dev.teem.server.core.command.Steer;
import dev.teem.server.core.command.Teleport;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.core.entity.StatOverrides;
import dev.teem.server.core.player.Signal;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A command that is given the wrong kind of id says what the id is. */
class CommandMessagesTest {
    private final Scene scene = Scene.meadow();

    private static SetState set(long id, Integer health, Long owner) {
        return new SetState(id, health, null, null, owner, null, null, Map.of());
    }

    @Test
    void anOfflinePlayerIsSaidToBeOfflineWhetherOrNotTheyAreInMemory() {
        var ada = scene.join("ada");
        long id = ada.id();
        long post = scene.host(new Spawn("meadow", "post", "", 0, at(0, 0), true, false, 0))
                .id();
        var commands = List.of(
                set(id, 5, null),
                new Damage(id, 1, 0),
                new Damage(post, 1, id),
                new Remove(id),
                new Promote(id),
                new Teleport(id, "", at(1, 1)),
                new SetStats(id, StatOverrides.NONE),
                new Steer(post, null, id),
                new Admit(id, "", post, new Terms(false, 0, 0, false)));
        String offline = "The player " + id + " is offline.";

        ada.leave();
        assertThat(scene.runSeconds(30).refusalOf(commands.get(0)).message()).isEqualTo(offline);
        for (var command : commands) {
            assertThat(scene.restart().refusalOf(command)).isEqualTo(Refusal.notFound(offline));
        }
    }

    @Test
    void aCreatureThatIsGoneIsRefusedWithoutWaitingForTheDisk() {
        long post = scene.spawn("post", at(0, 0)).id();
        scene.host(new Remove(post));
        long before = scene.slowDisk(100).now();

        assertThat(scene.refusalOf(new Damage(post, 1, 0)).message()).isEqualTo("There is no entity " + post + ".");
        assertThat(scene.now()).isEqualTo(before + 1);
    }

    @Test
    void aDropOrAPlayerIsToldWhichFieldItCannotHave() {
        long ada = scene.join("ada").id();
        long drop = scene.drop("copper", at(9, 9)).id();

        assertThat(scene.refusalOf(set(drop, null, ada)).message())
                .isEqualTo("The copper " + drop + " is a drop, which cannot have an `owner`.");
        assertThat(scene.refusalOf(set(drop, 3, null)).message()).endsWith("cannot have `health`.");
        assertThat(scene.refusalOf(set(ada, null, ada)).message()).contains("cannot have an `owner`");
        assertThat(scene.refusalOf(new Promote(drop)).message()).endsWith("is a drop, not a creature.");
    }

    @Test
    void aCreatureThatIsGivenAsAPlayerIsSaidToBeACreature() {
        long boar = scene.spawn("boar", at(0, 0)).id();

        var results = scene.batch(
                new ChangeInventory(boar, Map.of()),
                new SendSignal(new Signal(boar, "hi", Bytes.EMPTY)),
                new Orders.Kick(boar),
                set(boar, null, boar),
                new Spawn("meadow", "post", "", 0, at(0, 0), false, false, boar));

        assertThat(results)
                .extracting(Result::refusal)
                .containsOnly(Refusal.notFound("The boar " + boar + " is a creature, not a player."));
    }
}
