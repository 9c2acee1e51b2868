package dev.teem.server.core.command;

import dev.teem.content.Block;
import dev.teem.content.Content;
import dev.teem.content.Effect;
import dev.teem.content.NameSuggester;
import dev.teem.content.TerrainDefinition;
import dev.teem.server.core.base.IdAllocator;
import dev.teem.server.core.base.RecordLoad;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.ownership.Ownership;
import dev.teem.server.core.player.Players;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.SpaceSystems;
import dev.teem.server.core.space.Spaces;
import dev.teem.server.core.space.WorldServices;
import dev.teem.server.core.terrain.LoadPriority;
import dev.teem.server.core.terrain.Terrain;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The state of one player request or one batch of commands while it runs. It gives access to the world's systems,
 * counts the work done and the memory used, and records whether the response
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
    private final Set<Space> createdSpaces = new HashSet<>(0);

    private boolean awaitsSave;
    /** The memory that the changes of this request or batch hold until they are on disk. */
    private long unsavedBytes;

    private final long blockedTicks;
    private final long arrivalTick;
    private long targetMovedTo = Ownership.NO_NODE;
    private long steps;

    /** Created by the first fill, since most contexts are for a player's move and never need it. */
    private @Nullable FilledColumns filled;

    /** Created on first use, for the same reason. */
    private @Nullable CommandTargets targets;

    private @Nullable DataAccess data;
    private @Nullable SpaceListings spaceListings;
    private @Nullable Transaction transaction;

    CommandContext(long session, CommandServices services, long blockedTicks) {
        this(session, services, blockedTicks, services.worldServices().clock().now() - blockedTicks);
    }

    CommandContext(long session, CommandServices services, long blockedTicks, long arrivalTick) {
        this.arrivalTick = arrivalTick;
        this.session = session;
        this.services = services;
        this.worldServices = services.worldServices();
        this.spaces = services.spaces();
        this.players = services.players();
        this.observers = services.observers();
        this.blockedTicks = blockedTicks;
    }

    /** Returns whether this world is one node of a cluster, so that a target may be on another. */
    public boolean isOnNode() {
        return services.node() != null;
    }

    /** Returns a tick after the batch was sent. What was learned from other nodes since then is new enough for it. */
    long arrivalTick() {
        return arrivalTick;
    }

    /** Says that a command has sent its target to another node. The rest of a routed batch follows it there. */
    public void setTargetMovedTo(long node) {
        targetMovedTo = node;
    }

    long targetMovedTo() {
        return targetMovedTo;
    }

    public CommandTargets targets() {
        if (targets == null) {
            targets = new CommandTargets(services, blockedTicks, arrivalTick);
        }
        return targets;
    }

    public DataAccess data() {
        if (data == null) {
            data = new DataAccess(this);
        }
        return data;
    }

    public SpaceListings spaceListings() {
        if (spaceListings == null) {
            spaceListings = new SpaceListings(this);
        }
        return spaceListings;
    }

    /** Returns the transaction through which a command that may be atomic must make its changes. */
    public Transaction transaction() {
        if (transaction == null) {
            transaction = new Transaction(false);
        }
        return transaction;
    }

    /** Makes the batch atomic. Call it before the first command runs. */
    Transaction beginAtomic() {
        transaction = new Transaction(true);
        return transaction;
    }

    /** Returns for how many ticks the batch has been waiting for what it needs. */
    public long blockedTicks() {
        return blockedTicks;
    }

    /** Requests a saved record while the batch prepares. Returns false while the batch must wait for it. */
    public boolean request(RecordLoad<?> load) {
        return worldServices.records().request(session, load);
    }

    /** Returns the answer to a load that the command has {@linkplain #request requested}. */
    public <T> T loaded(RecordLoad<T> load) {
        return Objects.requireNonNull(worldServices.records().find(load));
    }

    public void markCreated(Space space) {
        createdSpaces.add(space);
    }

    /** Returns whether an earlier command of this batch created the space. */
    public boolean hasCreated(Space space) {
        return createdSpaces.contains(space);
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
     * Adds bytes to the {@link HostMemoryLimiter} estimate, or refuses the command if that memory is full. Call it after the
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

    /**
     * Call it when a result tells of saved state. On a node of a cluster, the response then waits for a commit, which
     * proves that no other node had taken that state over.
     */
    public void confirmRead() {
        awaitsSave |= isOnNode();
    }

    /** Counts memory that a change holds until it is on disk. */
    public void addUnsavedBytes(long bytes) {
        unsavedBytes += bytes;
    }

    long unsavedBytes() {
        return unsavedBytes;
    }

    boolean awaitsSave() {
        return awaitsSave;
    }

    /** Sets whether the response waits for the disk. Unlike {@link #beginSavedChange}, it never refuses. */
    public void setAwaitsSave(boolean awaitsSave) {
        this.awaitsSave = awaitsSave;
    }

    /** Calls {@link #beginSavedChange} if the entity is saved. */
    public void beginChangeTo(Entity entity) throws RefusalException {
        if (entity.isSaved()) {
            beginSavedChange();
        }
    }

    public SpaceSystems systemsOf(Entity entity) {
        return spaces.of(entity).systems();
    }

    /** Returns the refusal for a name that the content lacks, and charges for finding the names that resemble it. */
    public RefusalException unknownName(String kind, String name, Set<String> known) {
        charge(CommandCosts.SUGGESTION);
        return RefusalException.notFound(NameSuggester.unknownSentence(kind, name, known));
    }

    public Block requireBlock(String name) throws RefusalException {
        var block = content().block(name);
        if (block == null) {
            throw unknownName("block", name, content().blocks().keySet());
        }
        return block;
    }

    public Effect requireEffect(String name) throws RefusalException {
        var effect = content().effects().get(name);
        if (effect == null) {
            throw unknownName("effect", name, content().effects().keySet());
        }
        return effect;
    }

    public FilledColumns filledColumns() {
        if (filled == null) {
            filled = new FilledColumns();
        }
        return filled;
    }

    /** Refuses if the space is at its limit on entities. */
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

    /** Returns the blocks of a space for an edit, or refuses the edit if the space's terrain is a mesh. */
    public static Terrain requireVoxels(Space space) throws RefusalException {
        var voxels = space.systems().terrain().voxels();
        if (voxels == null) {
            throw new RefusalException("The terrain of " + space.name() + " is a mesh, which has no blocks to edit.");
        }
        return voxels;
    }

    public static void requireTerrainHeight(long lowestY, long highestY) throws RefusalException {
        if (lowestY < 0 || highestY > TerrainDefinition.MAX_Y) {
            throw new RefusalException("Cells run from y 0 to " + TerrainDefinition.MAX_Y + ".");
        }
    }
}
