package dev.teem.server.net.validation;

import static dev.teem.server.net.validation.ProtocolLimits.count;
import static dev.teem.server.net.validation.ProtocolLimits.first;
import static dev.teem.server.net.validation.ProtocolLimits.key;
import static dev.teem.server.net.validation.ProtocolLimits.name;
import static dev.teem.server.net.validation.ProtocolLimits.position;
import static dev.teem.server.net.validation.ProtocolLimits.requiredName;
import static dev.teem.server.net.validation.ProtocolLimits.signed;

import dev.teem.protocol.v1.Admit;
import dev.teem.protocol.v1.ChangeInventory;
import dev.teem.protocol.v1.ClaimKey;
import dev.teem.protocol.v1.CreateSpace;
import dev.teem.protocol.v1.EntityState;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Failure.Code;
import dev.teem.protocol.v1.Fill;
import dev.teem.protocol.v1.HostBatch;
import dev.teem.protocol.v1.HostCommand;
import dev.teem.protocol.v1.Reservation;
import dev.teem.protocol.v1.SetStats;
import dev.teem.protocol.v1.Spawn;
import dev.teem.protocol.v1.Stats;
import dev.teem.protocol.v1.Steer;
import dev.teem.protocol.v1.Teleport;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Validates the commands of a host (the game's own backend) on the event loop, as far as that is possible without the
 * world's state. Each check returns a failure, or null if the command is valid.
 */
public final class HostCommandValidator {
    private HostCommandValidator() {}

    /** Returns the failure of each invalid command, by its index in the batch. */
    public static Map<Integer, Failure> checkEach(HostBatch batch) {
        var failures = new HashMap<Integer, Failure>();
        for (int i = 0; i < batch.getCommandsCount(); i++) {
            Failure failure = check(batch.getCommands(i));
            if (failure != null) {
                failures.put(i, failure);
            }
        }
        return failures;
    }

    /**
     * Returns a failure for the whole batch if it edits too many cells. Commands that have already failed are not
     * counted.
     */
    public static @Nullable Failure checkEditedCells(HostBatch batch, Map<Integer, Failure> failed) {
        double cells = 0;
        for (int i = 0; i < batch.getCommandsCount(); i++) {
            HostCommand command = batch.getCommands(i);
            if (command.hasFill() && !failed.containsKey(i)) {
                cells += ProtocolLimits.countCubes(command.getFill().getBox(), 0);
            } else if (command.hasPutColumn() && !failed.containsKey(i)) {
                cells += (double) ColumnValidator.CHUNK_CELLS
                        * command.getPutColumn().getChunksCount();
            }
        }
        return cells > ProtocolLimits.MAX_EDITED_CELLS
                ? Failures.limit("a batch is limited to 1,048,576 edited cells")
                : null;
    }

    private static @Nullable Failure check(HostCommand command) {
        return switch (command.getCommandCase()) {
            case COMMAND_NOT_SET, APPLY_EFFECT, REMOVE_EFFECT ->
                Failures.of(Code.CODE_UNSUPPORTED, "the command is none that this server knows");
            case LISTEN, REMOVE, PROMOTE -> null;
            case SPAWN -> spawn(command.getSpawn());
            case DAMAGE -> signed("amount", command.getDamage().getAmount());
            case STEER -> steer(command.getSteer());
            case TELEPORT -> teleport(command.getTeleport());
            case SET_STATE -> setState(command.getSetState());
            case RESERVATION -> reservation(command.getReservation());
            case FILL -> fill(command.getFill());
            case PUT_COLUMN -> ColumnValidator.check(command.getPutColumn());
            case ADMIT -> admit(command.getAdmit());
            case FOUND -> key("system", command.getFound().getSystem());
            case SIGNAL -> ProtocolLimits.signal(command.getSignal());
            case CHANGE_INVENTORY -> changeInventory(command.getChangeInventory());
            case SET_STATS -> setStats(command.getSetStats());
            case CREATE_SPACE -> createSpace(command.getCreateSpace());
            case DELETE_SPACE -> requiredName("name", command.getDeleteSpace().getName());
        };
    }

    private static @Nullable Failure spawn(Spawn spawn) {
        if (spawn.getArchetype().isEmpty() == spawn.getItem().isEmpty()) {
            return Failures.malformed("a Spawn takes either an archetype or an item");
        }
        return first(
                name("space", spawn.getSpace()),
                name("archetype", spawn.getArchetype()),
                name("item", spawn.getItem()),
                position("at", spawn.hasAt(), spawn.getAt()),
                count("count", spawn.getCount()));
    }

    private static @Nullable Failure steer(Steer steer) {
        return steer.hasTo() ? position("to", true, steer.getTo()) : null;
    }

    private static @Nullable Failure teleport(Teleport teleport) {
        return first(name("space", teleport.getSpace()), position("to", teleport.hasTo(), teleport.getTo()));
    }

    /**
     * Checks only the new attributes' size. The tick checks later whether they fit together with the entity's existing
     * attributes.
     */
    private static @Nullable Failure setState(EntityState state) {
        Failure failure = first(
                count("health", state.getHealth()),
                count("count", state.getCount()),
                name("activity", state.getActivity()),
                name("name", state.getName()));
        long bytes = 0;
        for (var attribute : state.getAttributesMap().entrySet()) {
            failure = first(failure, name("an attribute's key", attribute.getKey()));
            if (!attribute.getValue().isEmpty()) {
                bytes += attribute.getKey().getBytes(StandardCharsets.UTF_8).length;
                bytes += attribute.getValue().size();
            }
        }
        return failure == null && bytes > ProtocolLimits.MAX_ATTRIBUTE_BYTES
                ? Failures.limit("an entity's attributes are limited to "
                        + Failures.formatSize(ProtocolLimits.MAX_ATTRIBUTE_BYTES))
                : failure;
    }

    private static @Nullable Failure reservation(Reservation reservation) {
        if (reservation.getAction() == Reservation.Action.UNRECOGNIZED) {
            return Failures.of(Code.CODE_UNSUPPORTED, "the action is none that this server knows");
        }
        if (reservation.getAction() == Reservation.Action.ACTION_UNSPECIFIED) {
            return Failures.missing("action");
        }
        if (!reservation.hasKey()) {
            return Failures.missing("key");
        }
        ClaimKey claim = reservation.getKey();
        return first(
                count("ttl", reservation.getTtl()),
                count("key.slot", claim.getSlot()),
                name("key.job", claim.getJob()),
                name("key.layer", claim.getLayer()),
                key("key.building", claim.getBuilding()),
                claim.hasCell() ? ProtocolLimits.cell("key.cell", true, claim.getCell()) : null);
    }

    private static @Nullable Failure fill(Fill fill) {
        return first(
                name("space", fill.getSpace()),
                requiredName("block", fill.getBlock()),
                name("expect", fill.getExpect()),
                ProtocolLimits.box("box", fill.getBox()));
    }

    private static @Nullable Failure admit(Admit admit) {
        if (admit.getBuilding().isEmpty() && !admit.hasCarrier()) {
            return Failures.missing("a building or a carrier");
        }
        return first(key("building", admit.getBuilding()), count("timer", admit.getTimer()));
    }

    private static @Nullable Failure changeInventory(ChangeInventory change) {
        for (var delta : change.getDeltasMap().entrySet()) {
            Failure failure = first(name("an item's name", delta.getKey()), signed("a delta", delta.getValue()));
            if (failure != null) {
                return failure;
            }
        }
        return null;
    }

    private static @Nullable Failure setStats(SetStats set) {
        if (!set.hasStats()) {
            return Failures.missing("stats");
        }
        Stats stats = set.getStats();
        return first(
                finiteNonNegative("speed", stats.getSpeed()),
                finiteNonNegative("reach", stats.getReach()),
                count("max_health", stats.getMaxHealth()),
                count("damage", stats.getDamage()),
                count("armor", stats.getArmor()),
                count("attack_cooldown_ticks", stats.getAttackCooldownTicks()));
    }

    /** Checks a speed or a reach. The tick checks the upper limits later. */
    private static @Nullable Failure finiteNonNegative(String field, float blocks) {
        return Float.isFinite(blocks) && blocks >= 0 ? null : Failures.limit(field + " must be finite, and 0 or more");
    }

    private static @Nullable Failure createSpace(CreateSpace create) {
        return first(requiredName("name", create.getName()), requiredName("template", create.getTemplate()));
    }
}
