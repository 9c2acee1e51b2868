package dev.teem.server.runtime;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.HostBatch;
import dev.teem.protocol.v1.Subscribe;
import dev.teem.protocol.v1.View;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.PlayerAction;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.command.action.AttackAction;
import dev.teem.server.core.command.action.PickUpAction;
import dev.teem.server.core.command.action.SetBlockAction;
import dev.teem.server.core.command.action.SignalAction;
import dev.teem.server.core.command.action.SubscribeAction;
import dev.teem.server.core.command.action.TameAction;
import dev.teem.server.core.command.action.TravelAction;
import dev.teem.server.core.command.action.ViewAction;
import dev.teem.server.core.command.host.WatchCommand;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.core.sight.ViewDirection;
import dev.teem.server.replication.ProtoMapper;
import dev.teem.server.replication.Replication;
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
record InputMapper(long session, int number, boolean hasAvatar, ClientMessage message, Map<Integer, Refusal> refused) {
    private static final int DEFAULT_RADIUS = 3;

    Input toInput() {
        if (hasAvatar) {
            return new Input.Request(session, number, toAction());
        } else if (message.hasSubscribe()) {
            return new Input.Batch(session, number, "", List.of(watchOrRefusal()));
        }
        return new Input.Batch(session, number, message.getHost().getKey(), commands(message.getHost()));
    }

    private PlayerAction toAction() {
        return switch (message.getBodyCase()) {
            case SUBSCRIBE -> subscription(message.getSubscribe());
            case VIEW -> view(message.getView());
            case ATTACK -> new AttackAction(message.getAttack().getTarget());
            case PICK_UP -> new PickUpAction(message.getPickUp().getDrop());
            case TAME ->
                new TameAction(
                        message.getTame().getCreature(), message.getTame().getName());
            case SET_BLOCK ->
                new SetBlockAction(
                        ProtoMapper.cell(message.getSetBlock().getCell()),
                        message.getSetBlock().getBlock());
            case TRAVEL -> new TravelAction(message.getTravel().getSpace());
            case SIGNAL ->
                new SignalAction(
                        message.getSignal().getTopic(),
                        new Bytes(message.getSignal().getPayload().toByteArray()));
            case HELLO, PING, HOST, BODY_NOT_SET ->
                throw new IllegalArgumentException("the gateway passed on a player's " + message.getBodyCase());
        };
    }

    private static PlayerAction subscription(Subscribe subscribe) {
        int radius = subscribe.getRadius();
        return new SubscribeAction(radius == 0 ? DEFAULT_RADIUS : radius, subscribe.getTerrainRadius());
    }

    private static PlayerAction view(View view) {
        var direction = new ViewDirection(view.getYaw(), view.getPitch(), view.getCone());
        return new ViewAction(view.getSeq(), view.getWarpId(), ProtoMapper.position(view.getFeet()), direction);
    }

    private Command watchOrRefusal() {
        Refusal refusal = refused.get(0);
        return refusal == null ? watch(message.getSubscribe()) : new Command.Precomputed(Result.of(refusal));
    }

    private static Command watch(Subscribe subscribe) {
        if (!subscribe.hasWatch()) {
            return new WatchCommand.End();
        }
        var terrain = Replication.terrainBoxOf(ProtoMapper.box(subscribe.getWatch()), subscribe.getTerrainRadius());
        return new WatchCommand(subscribe.getSpace(), terrain);
    }

    private List<Command> commands(HostBatch batch) {
        var commands = new ArrayList<Command>(batch.getCommandsCount());
        for (int i = 0; i < batch.getCommandsCount(); i++) {
            Refusal refusal = refused.get(i);
            commands.add(
                    refusal == null
                            ? HostCommandMapper.toCommand(batch.getCommands(i))
                            : new Command.Precomputed(Result.of(refusal)));
        }
        return commands;
    }
}
