package dev.teem.server.save;

import dev.teem.server.core.terrain.SavedColumn;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * An index of the tiles (8 by 8 terrain columns) that contain an edit, so that loading unedited terrain needs no disk
 * read. Each saved column also writes a marker record for its tile, and a space's markers are read once. Thread-safe.
 *
 * <p>Only the spaces that the content defines are indexed, because there are too many instances (spaces copied from a
 * template). Once {@link #MAX_MARKS} is reached, a space whose markers do not fit has all its columns looked up on
 * disk.
 */
final class EditedTiles {
    /** The limit for all spaces together. A marker takes about 100 bytes. */
    static final int MAX_MARKS = 32_768;

    private static final int TILE_SHIFT = 3;

    private static final class Markers {
        final Set<RecordKey> keys = ConcurrentHashMap.newKeySet();
        boolean read;
        volatile boolean incomplete;
    }

    private final RecordReader reader;
    private final AtomicInteger markCount = new AtomicInteger();
    private final Map<String, Markers> bySpace = new ConcurrentHashMap<>();

    EditedTiles(RecordReader reader) {
        this.reader = reader;
    }

    static RecordKey markOf(String space, int columnX, int columnZ) {
        return RecordKey.tiles(space).coordinates(columnX >> TILE_SHIFT, columnZ >> TILE_SHIFT);
    }

    /**
     * Marks a column's tile as edited. Call it after the column has been added to the {@link WriteBehindBuffer}, so that a first
     * read of the space's markers finds it there.
     */
    void markEdited(SavedColumn column) {
        var markers = bySpace.get(column.space());
        if (markers != null) {
            add(markers, markOf(column.space(), column.columnX(), column.columnZ()));
        }
    }

    private void add(Markers markers, RecordKey marker) {
        if (markCount.get() >= MAX_MARKS) {
            if (!markers.keys.contains(marker)) {
                markers.incomplete = true;
            }
        } else if (markers.keys.add(marker)) {
            markCount.incrementAndGet();
        }
    }

    /** Makes the next question about a space read its markers again, because another node may have added some. */
    void forget(String space) {
        var markers = bySpace.remove(space);
        if (markers != null) {
            synchronized (markers) {
                markers.read = true; // A load that still holds these markers must not add to the count.
                markers.incomplete = true;
                markCount.addAndGet(-markers.keys.size());
            }
        }
    }

    int markCount() {
        return markCount.get();
    }

    boolean mayHoldEdits(String space, int columnX, int columnZ) {
        var markers = bySpace.computeIfAbsent(space, name -> new Markers());
        synchronized (markers) {
            if (!markers.read) {
                reader.forEachKey(RecordKey.tiles(space), marker -> add(markers, marker));
                markers.read = true;
            }
        }
        return markers.incomplete || markers.keys.contains(markOf(space, columnX, columnZ));
    }
}
