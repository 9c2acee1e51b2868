package dev.teem.server.core.command;

import dev.teem.content.Block;
import dev.teem.content.Content;
import dev.teem.content.Spelling;
import dev.teem.content.TerrainDefinition;
import dev.teem.server.core.base.Ids;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Kind;
import dev.teem.server.core.player.Player;
import dev.teem.server.core.player.Players;
import dev.teem.server.core.player.Visit;
import dev.teem.server.core.space.Commons;
import dev.teem.server.core.space.Parts;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.Spaces;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one request or batch works with: the world's parts, look-ups that refuse by name, and its need of the disk. */
public final class Errand {
    final long session;
    final Commons commons;
    final Spaces spaces;
    final Players players;
    final Watches watches;

    /** The spaces that this batch has made. */
    final Set<Space> madeSpaces = new HashSet<>(0);

    boolean awaitsSave;

    /** Made by the first fill, since most errands are a player's move. */
    private @Nullable FilledColumns filled;

    Errand(long session, Commons commons, Spaces spaces, Players players, Watches watches) {
        this.session = session;
        this.commons = commons;
        this.spaces = spaces;
        this.players = players;
        this.watches = watches;
    }

    Content content() {
        return commons.rulebook().content();
    }

    long now() {
        return commons.clock().now();
    }

    /** Call this after the last check and before the first change to saved state. The answer then waits for the disk. */
    void willSave() throws Refused {
        Refused.ifAny(commons.journal().refusalToSave());
        awaitsSave = true;
    }

    /** The same, if the entity is one that is saved. */
    void willChange(Entity entity) throws Refused {
        if (entity.isSaved()) {
            willSave();
        }
    }

    Space space(String name) throws Refused {
        var space = spaces.find(name);
        if (space == null) {
            throw new Refused(spaces.notFound(name));
        }
        return spaces.wake(space);
    }

    Parts partsOf(Entity entity) {
        return spaces.of(entity).parts();
    }

    Entity entity(long id) throws Refused {
        var entity = commons.directory().find(id);
        if (entity == null || entity.isLeaving()) {
            throw Refused.notFound("There is no entity " + Long.toUnsignedString(id) + ".");
        }
        return entity;
    }

    /** A player or creature that is not dead. */
    Entity living(long id) throws Refused {
        var entity = entity(id);
        if (!entity.isAlive()) {
            throw new Refused("The " + entity + (entity.kind() == Kind.DROP ? " is a drop." : " is dead."));
        }
        return entity;
    }

    Entity livingCreature(long id) throws Refused {
        var entity = living(id);
        if (!entity.isCreature()) {
            throw new Refused("The " + entity + " is not a creature.");
        }
        return entity;
    }

    Entity abroad(Entity entity) throws Refused {
        if (!entity.isAbroad()) {
            throw new Refused("The " + entity + " is inside a building or a carrier.");
        }
        return entity;
    }

    /** A player who has been {@link Roster#need needed}, online or not. */
    Player player(long id) throws Refused {
        var player = players.roster().find(id);
        if (player == null) {
            throw Refused.notFound("There is no player " + Long.toUnsignedString(id) + ".");
        }
        return player;
    }

    Visit online(long player) throws Refused {
        var visit = players.roster().visitOf(player);
        if (visit == null) {
            throw Refused.notFound("No player " + Long.toUnsignedString(player) + " is online.");
        }
        return visit;
    }

    /** A player who can be given a pet that is in a space. */
    Visit ownerIn(Space space, long player) throws Refused {
        var visit = online(player);
        if (visit.space() != space) {
            throw new Refused(
                    "The player " + player + " is not in " + space.name() + ", and pets stay with their owner.");
        }
        Refused.ifAny(players.bodies().refusalOfAnotherPet(visit));
        return visit;
    }

    Block block(String name) throws Refused {
        var block = content().block(name);
        if (block == null) {
            throw Refused.notFound(
                    Spelling.unknownSentence("block", name, content().blocks().keySet()));
        }
        return block;
    }

    FilledColumns filledColumns() {
        if (filled == null) {
            filled = new FilledColumns();
        }
        return filled;
    }

    void needRoom(Space space) throws Refused {
        if (space.parts().limit().room() == 0) {
            throw new Refused(space.parts().limit().refusal());
        }
    }

    /** For what takes ids that no entity limit accounts for. */
    void needIds() throws Refused {
        if (commons.ids().spare() == 0) {
            throw new Refused(Ids.noneToSpare());
        }
    }

    static void needTerrainHeight(long lowestY, long highestY) throws Refused {
        if (lowestY < 0 || highestY > TerrainDefinition.MAX_Y) {
            throw new Refused("Cells run from y 0 to " + TerrainDefinition.MAX_Y + ".");
        }
    }
}
