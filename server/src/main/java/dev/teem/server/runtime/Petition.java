package dev.teem.server.runtime;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.HostBatch;
import dev.teem.protocol.v1.Subscribe;
import dev.teem.protocol.v1.View;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Act;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.command.Watch;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.core.sight.Gaze;
import dev.teem.server.replication.Replication;
import dev.teem.server.replication.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Converts a client message that the gateway has validated into an {@link Input} for the tick. The components are
 * everything that the conversion depends on.
 *
 * @param number the request id that the tick's response will carry
 * @param refused the commands of a batch that were refused before reaching the tick, by index
 */
record Petition(long session, int number, boolean hasBody, ClientMessage message, Map<Integer, Refusal> refused) {
    private static final int DEFAULT_RADIUS = 3;

    Input input() {
        if (hasBody) {
            return new Input.Request(session, number, act());
        } else if (message.hasSubscribe()) {
            return new Input.Batch(session, number, "", List.of(watchOrRefusal()));
        }
        return new Input.Batch(session, number, message.getHost().getKey(), commands(message.getHost()));
    }

    private Act act() {
        return switch (message.getBodyCase()) {
            case SUBSCRIBE -> subscription(message.getSubscribe());
            case VIEW -> view(message.getView());
            case ATTACK -> new Act.Strike(message.getAttack().getTarget());
            case PICK_UP -> new Act.PickUp(message.getPickUp().getDrop());
            case TAME ->
                new Act.Tame(message.getTame().getCreature(), message.getTame().getName());
            case SET_BLOCK ->
                new Act.SetBlock(
                        Wire.cell(message.getSetBlock().getCell()),
                        message.getSetBlock().getBlock());
            case TRAVEL -> new Act.Travel(message.getTravel().getSpace());
            case SIGNAL ->
                new Act.Tell(
                        message.getSignal().getTopic(),
                        new Bytes(message.getSignal().getPayload().toByteArray()));
            case HELLO, PING, HOST, BODY_NOT_SET ->
                throw new IllegalArgumentException("the gateway passed on a player's " + message.getBodyCase());
        };
    }

    private static Act subscription(Subscribe subscribe) {
        int radius = subscribe.getRadius();
        return new Act.Subscribe(radius == 0 ? DEFAULT_RADIUS : radius, subscribe.getTerrainRadius());
    }

    private static Act view(View view) {
        var gaze = new Gaze(view.getYaw(), view.getPitch(), view.getCone());
        return new Act.View(view.getSeq(), view.getWarpId(), Wire.position(view.getFeet()), gaze);
    }

    private Command watchOrRefusal() {
        Refusal refusal = refused.get(0);
        return refusal == null ? watch(message.getSubscribe()) : new Command.Settled(Result.of(refusal));
    }

    private static Command watch(Subscribe subscribe) {
        if (!subscribe.hasWatch()) {
            return new Watch.End();
        }
        var terrain = Replication.terrainBoxOf(Wire.box(subscribe.getWatch()), subscribe.getTerrainRadius());
        return new Watch(subscribe.getSpace(), terrain);
    }

    private List<Command> commands(HostBatch batch) {
        var commands = new ArrayList<Command>(batch.getCommandsCount());
        for (int i = 0; i < batch.getCommandsCount(); i++) {
            Refusal refusal = refused.get(i);
            commands.add(
                    refusal == null
                            ? HostCommands.read(batch.getCommands(i))
                            : new Command.Settled(Result.of(refusal)));
        }
        return commands;
    }
}
