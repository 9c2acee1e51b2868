package dev.teem.client;

import com.google.protobuf.ByteString;
import dev.teem.protocol.v1.Appear;
import dev.teem.protocol.v1.BlockChange;
import dev.teem.protocol.v1.Catalog;
import dev.teem.protocol.v1.Cell;
import dev.teem.protocol.v1.Chunk;
import dev.teem.protocol.v1.EntityState;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.Motion;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.protocol.v1.Stats;
import dev.teem.protocol.v1.Vanish;
import dev.teem.protocol.v1.Warp;
import dev.teem.protocol.v1.Welcome;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The client's copy of the part of the world that the server shows it: entities, terrain chunks and the player's own
 * state. It is built by applying server messages in order, and needs no socket.
 *
 * <p>It is safe on any thread: every method sees whole frames and returns an immutable value. To make several reads
 * from the same frame, make them in a {@link ClientListener} or hold this object's monitor.
 */
public final class Scope {
    private final boolean keepsSurroundings;
    private final Map<Long, Entity> entities = new LinkedHashMap<>();
    private final Map<Cell, ChunkCopy> chunks = new HashMap<>();
    private final Map<String, Integer> inventory = new HashMap<>();
    private Map<String, ByteString> data = Map.of();
    private Welcome welcome = Welcome.getDefaultInstance();
    private Catalog catalog = Catalog.getDefaultInstance();
    private Warp warp = Warp.getDefaultInstance();
    private Stats stats = Stats.getDefaultInstance();
    private long tick;
    private long savedTick;
    private int viewSeq;

    /** An empty scope. */
    public Scope() {
        this(true);
    }

    Scope(boolean keepsSurroundings) {
        this.keepsSurroundings = keepsSurroundings;
    }

    /**
     * Applies a Welcome, Catalog or Frame. Other messages say nothing about the scope.
     *
     * @throws IllegalStateException as {@link #apply(Frame)} does
     */
    public synchronized void apply(ServerMessage message) {
        switch (message.getBodyCase()) {
            case WELCOME -> {
                welcome = message.getWelcome();
                setCatalog(welcome.getCatalog());
                warp = welcome.getWarp();
                tick = welcome.getTick();
                viewSeq = 0;
                savedTick = 0;
            }
            case CATALOG -> setCatalog(message.getCatalog());
            case FRAME -> apply(message.getFrame());
            default -> {}
        }
    }

    /**
     * Applies a frame's fields in their order.
     *
     * @throws IllegalStateException if an entity appears twice; if an unknown entity moves, changes or vanishes; if
     *     an unknown chunk is edited or dropped; or if a chunk or a packed motion is malformed. The copy is then wrong until the next
     *     frame with {@code reset}.
     */
    public synchronized void apply(Frame frame) {
        tick = frame.getTick();
        viewSeq = frame.getViewSeq() == 0 ? viewSeq : frame.getViewSeq();
        savedTick = Math.max(savedTick, frame.getSavedTick());
        if (frame.getReset()) {
            entities.clear();
            chunks.clear();
            inventory.clear();
            stats = Stats.getDefaultInstance();
        }
        if (frame.hasWarp()) {
            warp = frame.getWarp();
        }
        if (keepsSurroundings) {
            applyTerrain(frame);
            applyEntities(PackedMotions.unpack(frame));
        }
        inventory.putAll(frame.getInventoryMap());
        inventory.values().removeIf(count -> count == 0);
        if (frame.hasStats()) {
            stats = stats.toBuilder().mergeFrom(frame.getStats()).build();
        }
        if (frame.getReset() || frame.getDataCount() > 0) {
            applyData(frame);
        }
    }

    /** The latest connection's Welcome: the player's id, the tick rate, the homeworld. */
    public synchronized Welcome welcome() {
        return welcome;
    }

    /** Returns whether the latest Welcome named an addition to the protocol, such as {@code "combat"}. */
    public synchronized boolean hasFeature(String feature) {
        return welcome.getFeaturesList().contains(feature);
    }

    /** The tick of the last frame. */
    public synchronized long tick() {
        return tick;
    }

    /** Returns the tick up to which the server has saved everything to disk. Only hosts are told this. */
    public synchronized long savedTick() {
        return savedTick;
    }

    /** The number of the last View that the server applied. */
    public synchronized int viewSeq() {
        return viewSeq;
    }

    /** Returns the catalog, which describes the blocks and archetypes by name. */
    public synchronized Catalog catalog() {
        return catalog;
    }

    /** Where the server last put the player. */
    public synchronized Warp warp() {
        return warp;
    }

    /** The player's own stats. */
    public synchronized Stats stats() {
        return stats;
    }

    /** Returns the player's items and their counts. Items with a count of 0 are left out. */
    public synchronized Map<String, Integer> inventory() {
        return Map.copyOf(inventory);
    }

    /** Returns the player's own values that a host stored with {@link Batch#putAndSendData}, by name. */
    public synchronized Map<String, ByteString> data() {
        return data;
    }

    /**
     * Returns the time of day at a fractional tick, in hours from 0 up to 24. Night lasts from 18 to 6. In a world
     * without a day and night cycle it is always 12.
     */
    public synchronized double hourAt(double tick) {
        double dayTicks = (double) Integer.toUnsignedLong(catalog.getDayTicks());
        if (dayTicks == 0) {
            return 12;
        }
        // With no offset, tick 0 is noon.
        double sinceMidnight = tick + (double) Integer.toUnsignedLong(catalog.getDayOffsetTicks()) + dayTicks / 2;
        return 24 * ((sinceMidnight % dayTicks + dayTicks) % dayTicks) / dayTicks;
    }

    /** The entity, if it is in scope. */
    public synchronized Optional<Entity> entity(long id) {
        return Optional.ofNullable(entities.get(id));
    }

    /** Every entity in scope, in order of appearance. */
    public synchronized List<Entity> entities() {
        return List.copyOf(entities.values());
    }

    /** The lowest corner of every chunk that is held. */
    public synchronized Set<Cell> chunks() {
        return Set.copyOf(chunks.keySet());
    }

    /** The name of the block in a cell, if its chunk is held. */
    public synchronized Optional<String> block(Cell cell) {
        return Optional.ofNullable(chunks.get(ChunkCopy.originOf(cell))).map(chunk -> chunk.block(cell));
    }

    private void setCatalog(Catalog latest) {
        catalog = latest;
        entities.replaceAll((id, entity) -> entity.withCatalog(latest));
    }

    private void applyData(Frame frame) {
        var merged = new HashMap<String, ByteString>(frame.getReset() ? Map.of() : data);
        merged.putAll(frame.getDataMap());
        merged.values().removeIf(ByteString::isEmpty);
        data = Map.copyOf(merged);
    }

    private void applyTerrain(Frame frame) {
        for (Cell origin : frame.getDroppedChunksList()) {
            if (chunks.remove(ChunkCopy.coordinatesOf(origin)) == null) {
                throw invalidFrame("a drop of the unknown chunk " + ChunkCopy.describe(origin));
            }
        }
        for (Chunk chunk : frame.getChunksList()) {
            chunks.put(ChunkCopy.originOf(chunk.getOrigin()), new ChunkCopy(chunk));
        }
        for (BlockChange change : frame.getBlockChangesList()) {
            ChunkCopy chunk = chunks.get(ChunkCopy.originOf(change.getCell()));
            if (chunk == null) {
                throw invalidFrame("a block change in an unknown chunk, at " + ChunkCopy.describe(change.getCell()));
            }
            chunk.set(change.getCell(), change.getBlock());
        }
    }

    private void applyEntities(Frame frame) {
        for (Vanish vanish : frame.getVanishedList()) {
            entities.remove(requireKnown(vanish.getId(), "Vanish").id());
        }
        for (Appear appear : frame.getAppearedList()) {
            if (entities.putIfAbsent(appear.getId(), new Entity(appear, tick, catalog)) != null) {
                throw invalidFrame("an Appear for the known entity " + appear.getId());
            }
        }
        for (Motion motion : frame.getMotionsList()) {
            entities.put(motion.getId(), requireKnown(motion.getId(), "Motion").withMotion(motion, tick));
        }
        for (EntityState change : frame.getChangesList()) {
            entities.put(change.getId(), requireKnown(change.getId(), "change").withChange(change, tick));
        }
    }

    private Entity requireKnown(long id, String news) {
        Entity entity = entities.get(id);
        if (entity == null) {
            throw invalidFrame("a " + news + " for the unknown entity " + id);
        }
        return entity;
    }

    private IllegalStateException invalidFrame(String fault) {
        return new IllegalStateException("the frame of tick " + tick + " has " + fault);
    }
}
