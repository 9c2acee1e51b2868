package dev.teem.server.core.command;

import dev.teem.content.Block;
import dev.teem.content.Content;
import dev.teem.content.NameSuggester;
import dev.teem.content.TerrainDefinition;
import dev.teem.server.core.base.IdAllocator;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityKind;
import dev.teem.server.core.player.OnlinePlayer;
import dev.teem.server.core.player.Player;
import dev.teem.server.core.player.Players;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.SpaceSystems;
import dev.teem.server.core.space.Spaces;
import dev.teem.server.core.space.WorldServices;
import dev.teem.server.core.terrain.LoadPriority;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The state of one player request or one batch of commands while it runs. It gives access to the world's systems,
 * offers look-ups that throw a refusal naming what is missing, counts the work done, and records whether the response
 * must wait for the disk.
 */
public final class CommandContext {
    private static final int MAX_BATCH_STEPS = 1_000_000;
    private static final Refusal TOO_MUCH_WORK =
            Refusal.limit("A batch is limited to " + MAX_BATCH_STEPS + " steps of work, so this command did not run.");

    public final long session;
    public final CommandServices services;
    public final WorldServices worldServices;
    public final Spaces spaces;
    public final Players players;
    public final ObserverRegistry observers;

    /** The spaces that this batch has created. */
    public final Set<Space> createdSpaces = new HashSet<>(0);

    boolean awaitsSave;
    /** The memory that the changes of this request or batch hold until they are on disk. */
    public long unsavedBytes;

    private final long blockedTicks;
    private long steps;

    /** Created by the first fill, since most contexts are for a player's move and never need it. */
    private @Nullable FilledColumns filled;

    /** Created when a batch first names a space or a player. */
    private @Nullable BatchLoads loads;

    CommandContext(long session, CommandServices services, long blockedTicks) {
        this.session = session;
        this.services = services;
        this.worldServices = services.worldServices();
        this.spaces = services.spaces();
        this.players = services.players();
        this.observers = services.observers();
        this.blockedTicks = blockedTicks;
    }

    /** Charges completed work to the tick's budget. */
    public void charge(long cost) {
        steps += cost;
        services.budget().spend(Math.toIntExact(cost));
    }

    /** Charges work that is about to be done, or refuses it if the batch would exceed its limit on steps. */
    public void requireSteps(long cost) throws RefusalException {
        if (steps + cost > MAX_BATCH_STEPS) {
            throw new RefusalException(TOO_MUCH_WORK);
        }
        charge(cost);
    }

    /**
     * Adds bytes to the {@link HostMemory} estimate, or refuses the command if that memory is full. Call it after the
     * other checks.
     */
    public void reserveMemory(long bytes) throws RefusalException {
        services.memory().requireRoom(bytes);
        services.memory().add(bytes);
    }

    /** Refuses a terrain change if the memory for terrain has no room at this priority. */
    public void requireTerrainMemory(LoadPriority priority) throws RefusalException {
        if (!worldServices.columnScheduler().hasRoomFor(priority)) {
            throw new RefusalException(Refusal.limit("Terrain is limited to a third of the heap, which is "
                    + (worldServices.columnScheduler().maxBytes() >> 20)
                    + " MiB, and that is nearly full. Terrain that nobody needs leaves memory after 10 s."));
        }
    }

    /** Requests that a space be loaded. Returns false while the batch must wait for it. */
    public boolean requestSpace(String name) {
        return loads().requestSpace(name);
    }

    /** Requests that a player, online or not, be loaded. Returns false while the batch must wait for the player. */
    public boolean requestPlayer(long id) {
        return !mayBeOfflinePlayer(id) || loads().requestPlayer(id);
    }

    /**
     * Returns false while the batch must wait to learn what an id refers to. An id that matches no entity may belong to
     * an offline player, who is then loaded so that the refusal can say so. The batch also waits for an entity whose
     * space is still being restored.
     */
    public boolean requestEntity(long id) {
        var entity = spaces.findEntity(id);
        if (entity != null) {
            return !spaces.of(entity).isRestoring();
        }
        return !mayBeOfflinePlayer(id) || !services.memory().mayLoad() || loads().requestPlayer(id);
    }

    /**
     * Most unknown ids belong to creatures that were created in this run and are gone. This rules those out without
     * reading the disk.
     */
    private boolean mayBeOfflinePlayer(long id) {
        return id != 0
                && spaces.findEntity(id) == null
                && (!worldServices.ids().isFromThisRun(id)
                        || players.playerCache().mayHaveSeen(id));
    }

    private BatchLoads loads() {
        if (loads == null) {
            loads = new BatchLoads(services, blockedTicks);
        }
        return loads;
    }

    /** Refuses a command whose space was not loaded because memory is full. */
    public void requireLookedUp(String space) throws RefusalException {
        if (loads().skippedSpace(space) && spaces.find(space) == null) {
            throw new RefusalException(services.memory().refusal());
        }
    }

    public Content content() {
        return worldServices.contentHolder().content();
    }

    public long now() {
        return worldServices.clock().now();
    }

    /**
     * Makes the response wait for the disk, or refuses if the disk is failing. Call it after the last check and before
     * the first change to saved state.
     */
    public void beginSavedChange() throws RefusalException {
        RefusalException.throwIfPresent(worldServices.dirtyTracker().saveRefusal());
        awaitsSave = true;
        unsavedBytes += SaveBacklog.CHANGE_BYTES;
    }

    /** Sets whether the response waits for the disk. It is for an action that learns its outcome after it has run. */
    public void setAwaitsSave(boolean awaitsSave) {
        this.awaitsSave = awaitsSave;
    }

    /** Calls {@link #beginSavedChange} if the entity is saved. */
    public void beginChangeTo(Entity entity) throws RefusalException {
        if (entity.isSaved()) {
            beginSavedChange();
        }
    }

    public Space requireSpace(String name) throws RefusalException {
        var space = spaces.find(name);
        if (space == null) {
            requireLookedUp(name);
            throw new RefusalException(spaces.notFound(name));
        }
        return spaces.wake(space);
    }

    public SpaceSystems systemsOf(Entity entity) {
        return spaces.of(entity).systems();
    }

    public Entity requireEntity(long id) throws RefusalException {
        var entity = spaces.findEntity(id);
        if (entity == null || entity.isLeaving()) {
            throw players.playerCache().find(id) != null
                    ? offlineRefusal(id)
                    : RefusalException.notFound("There is no entity " + Long.toUnsignedString(id) + ".");
        }
        return entity;
    }

    private static RefusalException offlineRefusal(long player) {
        return RefusalException.notFound("The player " + player + " is offline.");
    }

    /** Refuses an id that should be a player's but belongs to a creature or a drop. */
    private void requireNoOtherEntity(long id) throws RefusalException {
        var entity = spaces.findEntity(id);
        if (entity != null && !entity.isPlayer()) {
            throw RefusalException.notFound(
                    "The " + entity + " is a " + (entity.isCreature() ? "creature" : "drop") + ", not a player.");
        }
    }

    /** Returns the living player or creature with this id, or refuses. */
    public Entity requireLiving(long id) throws RefusalException {
        var entity = requireEntity(id);
        if (!entity.isAlive()) {
            throw new RefusalException("The " + entity
                    + (entity.kind() == EntityKind.DROP ? " is a drop, not a player or a creature." : " is dead."));
        }
        return entity;
    }

    public Entity requireLivingCreature(long id) throws RefusalException {
        var entity = requireEntity(id);
        if (!entity.isCreature()) {
            throw new RefusalException(
                    "The " + entity + (entity.isPlayer() ? " is not a creature." : " is a drop, not a creature."));
        }
        return requireLiving(id);
    }

    public Entity requireInWorld(Entity entity) throws RefusalException {
        if (!entity.isInWorld()) {
            throw new RefusalException("The " + entity + " is inside a building or a carrier.");
        }
        return entity;
    }

    /**
     * Returns a player, online or not, or refuses. The command must have called {@link #requestPlayer} while preparing.
     */
    public Player requirePlayer(long id) throws RefusalException {
        var player = players.playerCache().find(id);
        if (player == null) {
            requireNoOtherEntity(id);
            if (loads().skippedPlayer(id)) {
                throw new RefusalException(services.memory().refusal());
            }
            throw RefusalException.notFound("There is no player " + Long.toUnsignedString(id) + ".");
        }
        return player;
    }

    public OnlinePlayer requireOnline(long player) throws RefusalException {
        var onlinePlayer = players.playerCache().findOnline(player);
        if (onlinePlayer == null) {
            requireNoOtherEntity(player);
            throw players.playerCache().find(player) != null
                    ? offlineRefusal(player)
                    : RefusalException.notFound("No player " + Long.toUnsignedString(player) + " is online.");
        }
        return onlinePlayer;
    }

    /** Returns an online player who is in the given space and can take another pet, or refuses. */
    public OnlinePlayer requirePetOwnerIn(Space space, long player) throws RefusalException {
        var onlinePlayer = requireOnline(player);
        if (onlinePlayer.space() != space) {
            throw new RefusalException(
                    "The player " + player + " is not in " + space.name() + ", and pets stay with their owner.");
        }
        RefusalException.throwIfPresent(players.avatars().checkPetLimit(onlinePlayer));
        return onlinePlayer;
    }

    public Block requireBlock(String name) throws RefusalException {
        var block = content().block(name);
        if (block == null) {
            charge(Costs.SUGGESTION);
            throw RefusalException.notFound(NameSuggester.unknownSentence(
                    "block", name, content().blocks().keySet()));
        }
        return block;
    }

    public FilledColumns filledColumns() {
        if (filled == null) {
            filled = new FilledColumns();
        }
        return filled;
    }

    public void requireRoom(Space space) throws RefusalException {
        if (space.systems().limit().available() == 0) {
            throw new RefusalException(space.systems().limit().refusal());
        }
    }

    /**
     * Refuses if no spare id is left. Use it for things that take an id but do not count against a space's entity
     * limit.
     */
    public void requireIds() throws RefusalException {
        if (worldServices.ids().spare() == 0) {
            throw new RefusalException(IdAllocator.exhaustedRefusal());
        }
    }

    public static void requireTerrainHeight(long lowestY, long highestY) throws RefusalException {
        if (lowestY < 0 || highestY > TerrainDefinition.MAX_Y) {
            throw new RefusalException("Cells run from y 0 to " + TerrainDefinition.MAX_Y + ".");
        }
    }
}
