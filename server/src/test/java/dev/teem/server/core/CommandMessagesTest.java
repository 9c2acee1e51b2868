package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.building.AdmitOptions;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.command.console.ConsoleCommands;
import dev.teem.server.core.command.host.AdmitCommand;
import dev.teem.server.core.command.host.ChangeInventoryCommand;
import dev.teem.server.core.command.host.DamageCommand;
import dev.teem.server.core.command.host.PromoteCommand;
import dev.teem.server.core.command.host.RemoveCommand;
import dev.teem.server.core.command.host.SetStateCommand;
import dev.teem.server.core.command.host.SetStatsCommand;
import dev.teem.server.core.command.host.SignalCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.command.host.SteerCommand;
import dev.teem.server.core.command.host.TeleportCommand;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.core.entity.StatOverrides;
import dev.teem.server.core.player.Signal;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A command that is given the wrong kind of id says what the id is. */
class CommandMessagesTest {
    private final Scene scene = Scene.meadow();

    private static SetStateCommand set(long id, Integer health, Long owner) {
        return new SetStateCommand(id, health, null, null, owner, null, null, Map.of());
    }

    @Test
    void anOfflinePlayerIsSaidToBeOfflineWhetherOrNotTheyAreInMemory() {
        var ada = scene.join("ada");
        long id = ada.id();
        long post = scene.host(new SpawnCommand("meadow", "post", "", 0, at(0, 0), true, false, 0))
                .id();
        var commands = List.of(
                set(id, 5, null),
                new DamageCommand(id, 1, 0),
                new DamageCommand(post, 1, id),
                new RemoveCommand(id),
                new PromoteCommand(id),
                new TeleportCommand(id, "", at(1, 1)),
                new SetStatsCommand(id, StatOverrides.NONE),
                new SteerCommand(post, null, id),
                new AdmitCommand(id, "", post, new AdmitOptions(false, 0, 0, false)));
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
        scene.host(new RemoveCommand(post));
        long before = scene.slowDisk(100).now();

        assertThat(scene.refusalOf(new DamageCommand(post, 1, 0)).message())
                .isEqualTo("There is no entity " + post + ".");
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
        assertThat(scene.refusalOf(new PromoteCommand(drop)).message()).endsWith("is a drop, not a creature.");
    }

    @Test
    void aCreatureThatIsGivenAsAPlayerIsSaidToBeACreature() {
        long boar = scene.spawn("boar", at(0, 0)).id();

        var results = scene.batch(
                new ChangeInventoryCommand(boar, Map.of()),
                new SignalCommand(new Signal(boar, "hi", Bytes.EMPTY)),
                new ConsoleCommands.Kick(boar),
                set(boar, null, boar),
                new SpawnCommand("meadow", "post", "", 0, at(0, 0), false, false, boar));

        assertThat(results)
                .extracting(Result::refusal)
                .containsOnly(Refusal.notFound("The boar " + boar + " is a creature, not a player."));
    }
}
