package dev.teem.server.core.simulation;

import static dev.teem.server.core.simulation.RandomWorld.pick;
import static dev.teem.server.core.simulation.RandomWorld.pickFrom;

import dev.teem.content.Box;
import dev.teem.server.core.Scene;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.building.AdmitOptions;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.console.ConsoleCommands;
import dev.teem.server.core.command.host.AdmitCommand;
import dev.teem.server.core.command.host.ApplyEffectCommand;
import dev.teem.server.core.command.host.ChangeInventoryCommand;
import dev.teem.server.core.command.host.CreateSpaceCommand;
import dev.teem.server.core.command.host.DamageCommand;
import dev.teem.server.core.command.host.DeleteSpaceCommand;
import dev.teem.server.core.command.host.FillCommand;
import dev.teem.server.core.command.host.PromoteCommand;
import dev.teem.server.core.command.host.RemoveCommand;
import dev.teem.server.core.command.host.RemoveEffectCommand;
import dev.teem.server.core.command.host.ReserveCommand;
import dev.teem.server.core.command.host.SetStateCommand;
import dev.teem.server.core.command.host.SetStatsCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.command.host.SteerCommand;
import dev.teem.server.core.command.host.SteerToAttackCommand;
import dev.teem.server.core.command.host.TeleportCommand;
import dev.teem.server.core.command.host.WatchCommand;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.StatOverrides;
import dev.teem.server.core.reservation.ClaimAction;
import dev.teem.server.core.reservation.ClaimKey;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sends random host and console commands of every kind, aimed at whatever entities exist. */
final class RandomHost {
    private final Scene scene;
    private final RandomWorld world;
    private final Random dice;

    RandomHost(Scene scene, RandomWorld world, Random dice) {
        this.scene = scene;
        this.world = world;
        this.dice = dice;
    }

    void act() {
        if (dice.nextInt(8) == 0) {
            var entities = scene.world().spaces().loaded().stream()
                    .flatMap(space -> space.systems().entities().all().stream())
                    .toList();
            var focus = any(entities);
            var commands = Stream.generate(() -> command(entities, dice.nextInt(3) == 0 ? any(entities) : focus))
                    .limit(pick(dice, 1, 1, 2, 5))
                    .toArray(Command[]::new);
            scene.post("", commands);
        } else if (dice.nextInt(100) == 0) {
            long holder = anyPlayer();
            var greedy = IntStream.range(0, 6)
                    .mapToObj(bed -> new ReserveCommand(ClaimAction.CLAIM, holder, ClaimKey.bed("clinic", bed), 0, 60));
            scene.post("", greedy.toArray(Command[]::new));
        } else if (dice.nextInt(600) == 0) {
            scene.send(new Input.Leave(Scene.HOST));
        }
    }

    private long any(List<Entity> entities) {
        return entities.isEmpty() ? 1 : pickFrom(dice, entities).id();
    }

    private long anyPlayer() {
        var online = List.copyOf(scene.world().players().playerCache().online());
        return online.isEmpty() ? 1 : pickFrom(dice, online).player().id();
    }

    private Command command(List<Entity> entities, long id) {
        var entity = scene.entity(id);
        var here = entity == null ? Position.floorOf(world.middle) : scene.feetOf(entity);
        var near = here.plus(dice.nextInt(4096) - 2048, 0, dice.nextInt(4096) - 2048);
        String space = entity == null ? "field" : entity.space();
        String made = world.name("made" + dice.nextInt(2));
        var options = new AdmitOptions(
                dice.nextInt(3) == 0,
                pick(dice, 0L, 17L, 100L, 0xFFFF_FFFFL),
                dice.nextInt(3) - 1,
                dice.nextInt(9) == 0);
        return switch (dice.nextInt(37)) {
            case 0, 1 ->
                new SpawnCommand(
                        space,
                        pickFrom(dice, RandomWorld.ARCHETYPES),
                        "",
                        0,
                        near,
                        dice.nextInt(3) == 0,
                        dice.nextBoolean(),
                        dice.nextInt(6) == 0 ? anyPlayer() : 0);
            case 2 -> new SpawnCommand(space, "", "bone", 1, near, false, false, 0);
            case 3, 4, 5 -> new RemoveCommand(id);
            case 6, 7, 8, 9, 10 -> new DamageCommand(id, pick(dice, 1, 4, 100, 100, -5), pick(dice, 0L, any(entities)));
            case 11, 12 -> new SteerCommand(id, pick(dice, near, near, null), pick(dice, 0L, any(entities)));
            case 13 -> new TeleportCommand(id, "", near);
            case 14 ->
                new TeleportCommand(
                        pick(dice, id, anyPlayer()),
                        "field",
                        Position.floorOf(world.near(dice, 90).plus(0, 8, 0)));
            case 15 ->
                dice.nextInt(4) == 0
                        ? new TeleportCommand(id, made, Position.floorOf(0, 64, 0))
                        : new PromoteCommand(id);
            case 16 ->
                new SetStateCommand(
                        id,
                        pick(dice, null, 0, 5),
                        world.name("waving"),
                        null,
                        pick(dice, null, null, 0L, anyPlayer()),
                        null,
                        null,
                        Map.of());
            case 17 ->
                new SetStatsCommand(
                        id,
                        new StatOverrides(
                                pick(dice, null, 0f, 12f), null, null, 1, null, null, pick(dice, null, true, false)));
            case 18, 19 ->
                new ReserveCommand(
                        pick(dice, ClaimAction.CLAIM, ClaimAction.CLAIM, ClaimAction.RENEW, ClaimAction.RELEASE),
                        any(entities),
                        dice.nextBoolean() ? ClaimKey.whole(id) : ClaimKey.bed("clinic", dice.nextInt(3)),
                        dice.nextInt(3),
                        pick(dice, 0, 40));
            case 20, 21 ->
                new FillCommand(
                        space,
                        Box.between(
                                near.cell(), near.cell().plus(dice.nextInt(6), dice.nextInt(5) - 2, dice.nextInt(6))),
                        pickFrom(dice, RandomWorld.BLOCKS),
                        "");
            case 22, 23 ->
                new AdmitCommand(
                        id, pick(dice, "cottage", "clinic", "clinic", space + "/" + world.name("den")), 0, options);
            case 24 -> new AdmitCommand(id, "", any(entities), options);
            case 25 -> new ChangeInventoryCommand(anyPlayer(), Map.of("apple", 2));
            case 26 ->
                dice.nextInt(3) == 0
                        ? new DeleteSpaceCommand(made)
                        : new CreateSpaceCommand(made, "cave", dice.nextLong());
            case 27 ->
                new ConsoleCommands.ControlSpawner(
                        world.name("p" + dice.nextInt(6)),
                        pick(dice, ConsoleCommands.ControlSpawner.Operation.values()));
            case 28 ->
                dice.nextBoolean()
                        ? new ConsoleCommands.ControlSpawner(
                                world.name("p" + dice.nextInt(6)), ConsoleCommands.ControlSpawner.Operation.ENABLE)
                        : new ConsoleCommands.SwitchAmbientSpawning(dice.nextInt(8) > 0);
            case 29, 30 ->
                new ApplyEffectCommand(
                        id,
                        pickFrom(dice, RandomCreatures.EFFECTS),
                        pick(dice, 0L, any(entities)),
                        pick(dice, 0, 1, 90));
            case 31 -> new RemoveEffectCommand(id, pickFrom(dice, RandomCreatures.EFFECTS));
            case 32 -> new SteerToAttackCommand(id, any(entities));
            case 33 -> new DamageCommand(id, 3, any(entities), true);
            case 34 ->
                dice.nextBoolean()
                        ? new SetStatsCommand(id, StatOverrides.NONE, Set.of(pick(dice, "speed", "armor", "fly")))
                        : new SpawnCommand(space, "", "bone", 1, near, false, false, 0, List.of(anyPlayer()), 60);
            case 35 ->
                SpawnCommand.creature(
                        "field", pick(dice, "trout", "frog"), Position.floorOf(world.pond.plus(0, -2, 0)));
            default ->
                dice.nextInt(4) == 0
                        ? new ConsoleCommands.Kick(anyPlayer())
                        : new WatchCommand(pick(dice, "field", made), null);
        };
    }
}
