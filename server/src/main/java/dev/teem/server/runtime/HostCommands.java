package dev.teem.server.runtime;

import dev.teem.protocol.v1.EntityState;
import dev.teem.protocol.v1.HostCommand;
import dev.teem.protocol.v1.Reservation;
import dev.teem.protocol.v1.Stats;
import dev.teem.server.core.building.Terms;
import dev.teem.server.core.command.Admit;
import dev.teem.server.core.command.ChangeInventory;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.CreateSpace;
import dev.teem.server.core.command.Damage;
import dev.teem.server.core.command.DeleteSpace;
import dev.teem.server.core.command.Fill;
import dev.teem.server.core.command.Found;
import dev.teem.server.core.command.Promote;
import dev.teem.server.core.command.PutColumn;
import dev.teem.server.core.command.Remove;
import dev.teem.server.core.command.Reserve;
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
import dev.teem.server.core.reservation.Action;
import dev.teem.server.core.terrain.Chunk;
import dev.teem.server.replication.Wire;
import java.util.TreeMap;

/**
 * Converts a protobuf command from a host (a client that runs the studio's game logic) into the {@link Command} that
 * the tick runs. The gateway has already validated the message. The conversion depends on nothing but the message.
 */
final class HostCommands {
    private HostCommands() {}

    static Command read(HostCommand command) {
        return switch (command.getCommandCase()) {
            case LISTEN -> new Command.Settled(Result.DONE); // Listen affects only the connection, not the world.
            case SPAWN -> spawn(command.getSpawn());
            case REMOVE -> new Remove(command.getRemove().getId());
            case DAMAGE -> damage(command.getDamage());
            case STEER -> steer(command.getSteer());
            case TELEPORT -> teleport(command.getTeleport());
            case PROMOTE -> new Promote(command.getPromote().getId());
            case SET_STATE -> setState(command.getSetState());
            case RESERVATION -> reserve(command.getReservation());
            case FILL -> fill(command.getFill());
            case PUT_COLUMN -> putColumn(command.getPutColumn());
            case ADMIT -> admit(command.getAdmit());
            case FOUND ->
                new Found(command.getFound().getPlayer(), command.getFound().getSystem());
            case SIGNAL -> signal(command.getSignal());
            case CHANGE_INVENTORY -> changeInventory(command.getChangeInventory());
            case SET_STATS ->
                new SetStats(
                        command.getSetStats().getId(),
                        overrides(command.getSetStats().getStats()));
            case CREATE_SPACE -> createSpace(command.getCreateSpace());
            case DELETE_SPACE -> new DeleteSpace(command.getDeleteSpace().getName());
            case COMMAND_NOT_SET -> throw new IllegalArgumentException("the gateway passed on an empty command");
        };
    }

    private static Command spawn(dev.teem.protocol.v1.Spawn spawn) {
        return new Spawn(
                spawn.getSpace(),
                spawn.getArchetype(),
                spawn.getItem(),
                spawn.getCount(),
                Wire.position(spawn.getAt()),
                spawn.getSaved(),
                spawn.getOnlyIfHidden(),
                spawn.getOwner());
    }

    private static Command damage(dev.teem.protocol.v1.Damage damage) {
        return new Damage(damage.getId(), damage.getAmount(), damage.getAttacker());
    }

    private static Command steer(dev.teem.protocol.v1.Steer steer) {
        return new Steer(steer.getId(), steer.hasTo() ? Wire.position(steer.getTo()) : null, steer.getFollow());
    }

    private static Command teleport(dev.teem.protocol.v1.Teleport teleport) {
        return new Teleport(teleport.getId(), teleport.getSpace(), Wire.position(teleport.getTo()));
    }

    private static Command setState(EntityState state) {
        var attributes = new TreeMap<String, Bytes>();
        state.getAttributesMap().forEach((key, value) -> attributes.put(key, new Bytes(value.toByteArray())));
        return new SetState(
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
        Action action = switch (reservation.getAction()) {
            case ACTION_CLAIM -> Action.CLAIM;
            case ACTION_RENEW -> Action.RENEW;
            case ACTION_RELEASE -> Action.RELEASE;
            case ACTION_UNSPECIFIED, UNRECOGNIZED ->
                throw new IllegalArgumentException("the gateway passed on a reservation with no action");
        };
        var key = Wire.claimKey(reservation.getKey());
        return new Reserve(action, reservation.getHolder(), key, reservation.getScore(), reservation.getTtl());
    }

    private static Command fill(dev.teem.protocol.v1.Fill fill) {
        return new Fill(fill.getSpace(), Wire.box(fill.getBox()), fill.getBlock(), fill.getExpect());
    }

    private static Command putColumn(dev.teem.protocol.v1.PutColumn column) {
        var chunks = column.getChunksList().stream()
                .map(chunk -> new PutColumn.Runs(
                        chunkOf(chunk.getOrigin().getY()), chunk.getPaletteList(), chunk.getRunsList()))
                .toList();
        var origin = column.getOrigin();
        return new PutColumn(
                column.getSpace(), chunkOf(origin.getX()), chunkOf(origin.getZ()), chunks, column.getOnlyIfWanted());
    }

    private static int chunkOf(int cell) {
        return Math.floorDiv(cell, Chunk.SIDE);
    }

    private static Command admit(dev.teem.protocol.v1.Admit admit) {
        var terms = new Terms(
                admit.getAsPatient(), Integer.toUnsignedLong(admit.getTimer()), admit.getPriority(), admit.getHold());
        return new Admit(admit.getId(), admit.getBuilding(), admit.getCarrier(), terms);
    }

    private static Command signal(dev.teem.protocol.v1.Signal signal) {
        return new SendSignal(new Signal(
                signal.getPlayer(),
                signal.getTopic(),
                new Bytes(signal.getPayload().toByteArray())));
    }

    private static Command changeInventory(dev.teem.protocol.v1.ChangeInventory change) {
        // Sorted, since the order of a map on the wire means nothing.
        return new ChangeInventory(change.getPlayer(), new TreeMap<>(change.getDeltasMap()));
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
        return new CreateSpace(create.getName(), create.getTemplate(), create.getSeed());
    }
}
