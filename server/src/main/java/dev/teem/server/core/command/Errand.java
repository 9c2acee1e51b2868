package dev.teem.server.core.command;

import dev.teem.content.Block;
import dev.teem.content.Content;
import dev.teem.content.Spelling;
import dev.teem.content.TerrainDefinition;
import dev.teem.server.core.base.Ids;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Kind;
import dev.teem.server.core.player.Player;
import dev.teem.server.core.player.Players;
import dev.teem.server.core.player.Visit;
import dev.teem.server.core.space.Commons;
import dev.teem.server.core.space.Parts;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.Spaces;
import dev.teem.server.core.terrain.LoadPriority;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one request or batch works with: the world's parts, look-ups that refuse by name, and its need of the disk. */
public final class Errand {
    private static final int MAX_BATCH_STEPS = 1_000_000;
    private static final Refusal TOO_MUCH_WORK =
            Refusal.limit("A batch is limited to " + MAX_BATCH_STEPS + " steps of work, so this command did not run.");

    final long session;
    final CommandContext context;
    final Commons commons;
    final Spaces spaces;
    final Players players;
    final Watches watches;

    /** The spaces that this batch has made. */
    final Set<Space> madeSpaces = new HashSet<>(0);

    boolean awaitsSave;
    /** The memory that its changes hold until the disk has them. */
    long unsavedBytes;

    private final long blockedTicks;
    private long steps;

    /** Made by the first fill, since most errands are a player's move. */
    private @Nullable FilledColumns filled;

    /** Made when a batch first names a space or a player. */
    private @Nullable BatchLoads loads;

    Errand(long session, CommandContext context, long blockedTicks) {
        this.session = session;
        this.context = context;
        this.commons = context.commons();
        this.spaces = context.spaces();
        this.players = context.players();
        this.watches = context.watches();
        this.blockedTicks = blockedTicks;
    }

    /** Charges work that is done to the tick's budget. */
    void charge(long cost) {
        steps += cost;
        context.budget().spend(Math.toIntExact(cost));
    }

    /** Charges work that is about to be done, or refuses it if the batch has had too much. */
    void requireSteps(long cost) throws Refused {
        if (steps + cost > MAX_BATCH_STEPS) {
            throw new Refused(TOO_MUCH_WORK);
        }
        charge(cost);
    }

    /** Refuses a command that adds these bytes to a full memory. Call it after the other checks. */
    void takeMemory(long bytes) throws Refused {
        context.memory().requireRoom(bytes);
        context.memory().add(bytes);
    }

    /** Refuses a change of terrain while the memory for terrain has no room at this priority. */
    void requireTerrainMemory(LoadPriority priority) throws Refused {
        if (!commons.columns().hasRoomFor(priority)) {
            throw new Refused(Refusal.limit("Terrain is limited to a third of the heap, which is "
                    + (commons.columns().maxBytes() >> 20)
                    + " MiB, and that is nearly full. Terrain that nobody needs leaves memory after 10 s."));
        }
    }

    /** Asks for a space. Returns whether the batch need not wait for it. */
    boolean needSpace(String name) {
        return loads().needSpace(name);
    }

    /** Asks for a player, online or not. Returns whether the batch need not wait for them. */
    boolean needPlayer(long id) {
        return !mayBeOfflinePlayer(id) || loads().needPlayer(id);
    }

    /**
     * Returns whether the batch need not wait to learn what an id names. An id that names no entity may be an offline player's,
     * and the refusal should then say so. An entity whose space is still restoring is waited for.
     */
    boolean needEntity(long id) {
        var entity = commons.directory().find(id);
        if (entity != null) {
            return !spaces.of(entity).isRestoring();
        }
        return !mayBeOfflinePlayer(id) || !context.memory().mayLoad() || loads().needPlayer(id);
    }

    /** A creature that was made since the start and is gone is the usual unknown id, and is ruled out without the disk. */
    private boolean mayBeOfflinePlayer(long id) {
        return id != 0
                && commons.directory().find(id) == null
                && (!commons.ids().isFromThisRun(id) || commons.inventories().mayHaveSeen(id));
    }

    private BatchLoads loads() {
        if (loads == null) {
            loads = new BatchLoads(context, blockedTicks);
        }
        return loads;
    }

    /** Refuses a command whose space could not be looked up for want of memory. */
    void requireLookedUp(String space) throws Refused {
        if (loads().skippedSpace(space) && spaces.find(space) == null) {
            throw new Refused(context.memory().refusal());
        }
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
        unsavedBytes += SaveBacklog.CHANGE_BYTES;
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
            requireLookedUp(name);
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
            throw players.roster().find(id) != null
                    ? offline(id)
                    : Refused.notFound("There is no entity " + Long.toUnsignedString(id) + ".");
        }
        return entity;
    }

    private static Refused offline(long player) {
        return Refused.notFound("The player " + player + " is offline.");
    }

    /** Refuses an id that was given as a player's and names a creature or a drop. */
    private void requireNoOtherEntity(long id) throws Refused {
        var entity = commons.directory().find(id);
        if (entity != null && !entity.isPlayer()) {
            throw Refused.notFound(
                    "The " + entity + " is a " + (entity.isCreature() ? "creature" : "drop") + ", not a player.");
        }
    }

    /** A player or creature that is not dead. */
    Entity living(long id) throws Refused {
        var entity = entity(id);
        if (!entity.isAlive()) {
            throw new Refused("The " + entity
                    + (entity.kind() == Kind.DROP ? " is a drop, not a player or a creature." : " is dead."));
        }
        return entity;
    }

    Entity livingCreature(long id) throws Refused {
        var entity = entity(id);
        if (!entity.isCreature()) {
            throw new Refused(
                    "The " + entity + (entity.isPlayer() ? " is not a creature." : " is a drop, not a creature."));
        }
        return living(id);
    }

    Entity abroad(Entity entity) throws Refused {
        if (!entity.isAbroad()) {
            throw new Refused("The " + entity + " is inside a building or a carrier.");
        }
        return entity;
    }

    /** A player who has been {@link #needPlayer needed}, online or not. */
    Player player(long id) throws Refused {
        var player = players.roster().find(id);
        if (player == null) {
            requireNoOtherEntity(id);
            if (loads().skippedPlayer(id)) {
                throw new Refused(context.memory().refusal());
            }
            throw Refused.notFound("There is no player " + Long.toUnsignedString(id) + ".");
        }
        return player;
    }

    Visit online(long player) throws Refused {
        var visit = players.roster().visitOf(player);
        if (visit == null) {
            requireNoOtherEntity(player);
            throw players.roster().find(player) != null
                    ? offline(player)
                    : Refused.notFound("No player " + Long.toUnsignedString(player) + " is online.");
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
            charge(Costs.SUGGESTION);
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
