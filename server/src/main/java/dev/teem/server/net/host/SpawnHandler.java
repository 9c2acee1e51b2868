package dev.teem.server.net.host;

import static dev.teem.server.net.validation.FieldChecks.count;
import static dev.teem.server.net.validation.FieldChecks.first;
import static dev.teem.server.net.validation.FieldChecks.name;
import static dev.teem.server.net.validation.FieldChecks.position;

import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Spawn;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.inventory.LootLock;
import dev.teem.server.net.mapping.ProtoMapper;
import dev.teem.server.net.validation.Failures;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks a {@code Spawn} message, with which a host (the studio's game logic) puts a new creature or a dropped item
 * into the world, and translates it to {@link SpawnCommand}.
 */
record SpawnHandler(Spawn spawn) implements HostCommandHandler {
    @Override
    public @Nullable Failure check() {
        if (spawn.getArchetype().isEmpty() == spawn.getItem().isEmpty()) {
            return Failures.malformed("a Spawn takes either an archetype or an item");
        }
        return first(
                name("space", spawn.getSpace()),
                name("archetype", spawn.getArchetype()),
                name("item", spawn.getItem()),
                position("at", spawn.hasAt(), spawn.getAt()),
                count("count", spawn.getCount()),
                count("lock_ticks", spawn.getLockTicks()),
                checkLock());
    }

    private @Nullable Failure checkLock() {
        boolean listsPlayers = spawn.getLockedToCount() > 0;
        if (listsPlayers != (spawn.getLockTicks() != 0)) {
            return Failures.malformed("a Spawn takes both locked_to and lock_ticks, or neither");
        } else if (listsPlayers && spawn.getItem().isEmpty()) {
            return Failures.malformed("locked_to and lock_ticks are for an item, not an archetype");
        } else if (spawn.getLockedToCount() > LootLock.MAX_PLAYERS) {
            return Failures.malformed("locked_to has more than " + LootLock.MAX_PLAYERS + " ids");
        } else if (spawn.getLockedToList().contains(0L)) {
            return Failures.malformed("locked_to has the id 0, which is nobody's");
        }
        return null;
    }

    @Override
    public Command toCommand() {
        return new SpawnCommand(
                spawn.getSpace(),
                spawn.getArchetype(),
                spawn.getItem(),
                spawn.getCount(),
                ProtoMapper.position(spawn.getAt()),
                spawn.getSaved(),
                spawn.getOnlyIfHidden(),
                spawn.getOwner(),
                List.copyOf(spawn.getLockedToList()),
                spawn.getLockTicks());
    }
}
