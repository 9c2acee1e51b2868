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

/**
 * The state of one player request or one batch of commands while it runs. It gives access to the world's systems,
 * offers look-ups that throw a refusal naming what is missing, counts the work done, and records whether the response
 * must wait for the disk.
 */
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

    /** The spaces that this batch has created. */
    final Set<Space> madeSpaces = new HashSet<>(0);

    boolean awaitsSave;
    /** The memory that the changes of this request or batch hold until they are on disk. */
    long unsavedBytes;

    private final long blockedTicks;
    private long steps;

    /** Created by the first fill, since most contexts are for a player's move and never need it. */
    private @Nullable FilledColumns filled;

    /** Created when a batch first names a space or a player. */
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

    /** Charges completed work to the tick's budget. */
    void charge(long cost) {
        steps += cost;
        context.budget().spend(Math.toIntExact(cost));
    }

    /** Charges work that is about to be done, or refuses it if the batch would exceed its limit on steps. */
    void requireSteps(long cost) throws Refused {
        if (steps + cost > MAX_BATCH_STEPS) {
            throw new Refused(TOO_MUCH_WORK);
        }
        charge(cost);
    }

    /**
     * Adds bytes to the {@link HostMemory} estimate, or refuses the command if that memory is full. Call it after the
     * other checks.
     */
    void takeMemory(long bytes) throws Refused {
        context.memory().requireRoom(bytes);
        context.memory().add(bytes);
    }

    /** Refuses a terrain change if the memory for terrain has no room at this priority. */
    void requireTerrainMemory(LoadPriority priority) throws Refused {
        if (!commons.columns().hasRoomFor(priority)) {
            throw new Refused(Refusal.limit("Terrain is limited to a third of the heap, which is "
                    + (commons.columns().maxBytes() >> 20)
                    + " MiB, and that is nearly full. Terrain that nobody needs leaves memory after 10 s."));
        }
    }

    /** Requests that a space be loaded. Returns false while the batch must wait for it. */
    boolean needSpace(String name) {
        return loads().needSpace(name);
    }

    /** Requests that a player, online or not, be loaded. Returns false while the batch must wait for the player. */
    boolean needPlayer(long id) {
        return !mayBeOfflinePlayer(id) || loads().needPlayer(id);
    }

    /**
     * Returns false while the batch must wait to learn what an id refers to. An id that matches no entity may belong to
     * an offline player, who is then loaded so that the refusal can say so. The batch also waits for an entity whose
     * space is still being restored.
     */
    boolean needEntity(long id) {
        var entity = commons.directory().find(id);
        if (entity != null) {
            return !spaces.of(entity).isRestoring();
        }
        return !mayBeOfflinePlayer(id) || !context.memory().mayLoad() || loads().needPlayer(id);
    }

    /**
     * Most unknown ids belong to creatures that were created in this run and are gone. This rules those out without
     * reading the disk.
     */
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

    /** Refuses a command whose space was not loaded because memory is full. */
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

    /**
     * Makes the response wait for the disk, or refuses if the disk is failing. Call it after the last check and before
     * the first change to saved state.
     */
    void willSave() throws Refused {
        Refused.ifAny(commons.journal().refusalToSave());
        awaitsSave = true;
        unsavedBytes += SaveBacklog.CHANGE_BYTES;
    }

    /** Calls {@link #willSave} if the entity is saved. */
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

    /** Refuses an id that should be a player's but belongs to a creature or a drop. */
    private void requireNoOtherEntity(long id) throws Refused {
        var entity = commons.directory().find(id);
        if (entity != null && !entity.isPlayer()) {
            throw Refused.notFound(
                    "The " + entity + " is a " + (entity.isCreature() ? "creature" : "drop") + ", not a player.");
        }
    }

    /** Returns the living player or creature with this id, or refuses. */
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

    /**
     * Returns a player, online or not, or refuses. The command must have called {@link #needPlayer} while preparing.
     */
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

    /** Returns an online player who is in the given space and can take another pet, or refuses. */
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

    /**
     * Refuses if no spare id is left. Use it for things that take an id but do not count against a space's entity
     * limit.
     */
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
