package dev.teem.server.runtime;

import dev.teem.protocol.v1.EntityState;
import dev.teem.protocol.v1.HostCommand;
import dev.teem.protocol.v1.Reservation;
import dev.teem.protocol.v1.Stats;
import dev.teem.server.core.building.AdmitOptions;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.command.host.AdmitCommand;
import dev.teem.server.core.command.host.ChangeInventoryCommand;
import dev.teem.server.core.command.host.CreateSpaceCommand;
import dev.teem.server.core.command.host.DamageCommand;
import dev.teem.server.core.command.host.DeleteSpaceCommand;
import dev.teem.server.core.command.host.FillCommand;
import dev.teem.server.core.command.host.FoundHoldingCommand;
import dev.teem.server.core.command.host.PromoteCommand;
import dev.teem.server.core.command.host.PutColumnCommand;
import dev.teem.server.core.command.host.RemoveCommand;
import dev.teem.server.core.command.host.ReserveCommand;
import dev.teem.server.core.command.host.SetStateCommand;
import dev.teem.server.core.command.host.SetStatsCommand;
import dev.teem.server.core.command.host.SignalCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.command.host.SteerCommand;
import dev.teem.server.core.command.host.TeleportCommand;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.core.entity.StatOverrides;
import dev.teem.server.core.player.Signal;
import dev.teem.server.core.reservation.ClaimAction;
import dev.teem.server.core.terrain.Chunk;
import dev.teem.server.replication.ProtoMapper;
import java.util.TreeMap;

/**
 * Converts a protobuf command from a host (a client that runs the studio's game logic) into the {@link Command} that
 * the tick runs. The gateway has already validated the message. The conversion depends on nothing but the message.
 */
final class HostCommandMapper {
    private HostCommandMapper() {}

    static Command toCommand(HostCommand command) {
        return switch (command.getCommandCase()) {
            case LISTEN -> new Command.Precomputed(Result.DONE); // Listen affects only the connection, not the world.
            case SPAWN -> spawn(command.getSpawn());
            case REMOVE -> new RemoveCommand(command.getRemove().getId());
            case DAMAGE -> damage(command.getDamage());
            case STEER -> steer(command.getSteer());
            case TELEPORT -> teleport(command.getTeleport());
            case PROMOTE -> new PromoteCommand(command.getPromote().getId());
            case SET_STATE -> setState(command.getSetState());
            case RESERVATION -> reserve(command.getReservation());
            case FILL -> fill(command.getFill());
            case PUT_COLUMN -> putColumn(command.getPutColumn());
            case ADMIT -> admit(command.getAdmit());
            case FOUND ->
                new FoundHoldingCommand(
                        command.getFound().getPlayer(), command.getFound().getSystem());
            case SIGNAL -> signal(command.getSignal());
            case CHANGE_INVENTORY -> changeInventory(command.getChangeInventory());
            case SET_STATS ->
                new SetStatsCommand(
                        command.getSetStats().getId(),
                        overrides(command.getSetStats().getStats()));
            case CREATE_SPACE -> createSpace(command.getCreateSpace());
            case DELETE_SPACE -> new DeleteSpaceCommand(command.getDeleteSpace().getName());
            case COMMAND_NOT_SET, APPLY_EFFECT, REMOVE_EFFECT ->
                throw new IllegalArgumentException("the gateway passed on an empty command");
        };
    }

    private static Command spawn(dev.teem.protocol.v1.Spawn spawn) {
        return new SpawnCommand(
                spawn.getSpace(),
                spawn.getArchetype(),
                spawn.getItem(),
                spawn.getCount(),
                ProtoMapper.position(spawn.getAt()),
                spawn.getSaved(),
                spawn.getOnlyIfHidden(),
                spawn.getOwner());
    }

    private static Command damage(dev.teem.protocol.v1.Damage damage) {
        return new DamageCommand(damage.getId(), damage.getAmount(), damage.getAttacker());
    }

    private static Command steer(dev.teem.protocol.v1.Steer steer) {
        return new SteerCommand(
                steer.getId(), steer.hasTo() ? ProtoMapper.position(steer.getTo()) : null, steer.getFollow());
    }

    private static Command teleport(dev.teem.protocol.v1.Teleport teleport) {
        return new TeleportCommand(teleport.getId(), teleport.getSpace(), ProtoMapper.position(teleport.getTo()));
    }

    private static Command setState(EntityState state) {
        var attributes = new TreeMap<String, Bytes>();
        state.getAttributesMap().forEach((key, value) -> attributes.put(key, new Bytes(value.toByteArray())));
        return new SetStateCommand(
                state.getId(),
                state.hasHealth() ? state.getHealth() : null,
                state.hasActivity() ? state.getActivity() : null,
                state.hasName() ? state.getName() : null,
                state.hasOwner() ? state.getOwner() : null,
                state.hasCarrying() ? state.getCarrying() : null,
                state.hasCount() ? state.getCount() : null,
                attributes);
    }

    private static Command reserve(Reservation reservation) {
        ClaimAction action = switch (reservation.getAction()) {
            case ACTION_CLAIM -> ClaimAction.CLAIM;
            case ACTION_RENEW -> ClaimAction.RENEW;
            case ACTION_RELEASE -> ClaimAction.RELEASE;
            case ACTION_UNSPECIFIED, UNRECOGNIZED ->
                throw new IllegalArgumentException("the gateway passed on a reservation with no action");
        };
        var key = ProtoMapper.claimKey(reservation.getKey());
        return new ReserveCommand(action, reservation.getHolder(), key, reservation.getScore(), reservation.getTtl());
    }

    private static Command fill(dev.teem.protocol.v1.Fill fill) {
        return new FillCommand(fill.getSpace(), ProtoMapper.box(fill.getBox()), fill.getBlock(), fill.getExpect());
    }

    private static Command putColumn(dev.teem.protocol.v1.PutColumn column) {
        var chunks = column.getChunksList().stream()
                .map(chunk -> new PutColumnCommand.EncodedChunk(
                        chunkOf(chunk.getOrigin().getY()), chunk.getPaletteList(), chunk.getRunsList()))
                .toList();
        var origin = column.getOrigin();
        return new PutColumnCommand(
                column.getSpace(), chunkOf(origin.getX()), chunkOf(origin.getZ()), chunks, column.getOnlyIfWanted());
    }

    private static int chunkOf(int cell) {
        return Math.floorDiv(cell, Chunk.SIDE);
    }

    private static Command admit(dev.teem.protocol.v1.Admit admit) {
        var options = new AdmitOptions(
                admit.getAsPatient(), Integer.toUnsignedLong(admit.getTimer()), admit.getPriority(), admit.getHold());
        return new AdmitCommand(admit.getId(), admit.getBuilding(), admit.getCarrier(), options);
    }

    private static Command signal(dev.teem.protocol.v1.Signal signal) {
        return new SignalCommand(new Signal(
                signal.getPlayer(),
                signal.getTopic(),
                new Bytes(signal.getPayload().toByteArray())));
    }

    private static Command changeInventory(dev.teem.protocol.v1.ChangeInventory change) {
        // Sorted, since the order of a map on the wire means nothing.
        return new ChangeInventoryCommand(change.getPlayer(), new TreeMap<>(change.getDeltasMap()));
    }

    private static StatOverrides overrides(Stats stats) {
        return new StatOverrides(
                stats.hasSpeed() ? stats.getSpeed() : null,
                stats.hasMaxHealth() ? stats.getMaxHealth() : null,
                stats.hasDamage() ? stats.getDamage() : null,
                stats.hasArmor() ? stats.getArmor() : null,
                stats.hasReach() ? stats.getReach() : null,
                stats.hasAttackCooldownTicks() ? stats.getAttackCooldownTicks() : null,
                stats.hasFly() ? stats.getFly() : null);
    }

    private static Command createSpace(dev.teem.protocol.v1.CreateSpace create) {
        return new CreateSpaceCommand(create.getName(), create.getTemplate(), create.getSeed());
    }
}
