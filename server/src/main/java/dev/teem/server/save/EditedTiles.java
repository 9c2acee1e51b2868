package dev.teem.server.save;

import dev.teem.server.core.terrain.SavedColumn;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Knows which tiles of 8 by 8 columns hold an edit, so that untouched ground costs no read. Each saved column leaves a
 * mark for its tile, and a space's marks are read once. It is for the spaces that the content names: the made ones are
 * too many to remember. Past {@link #MAX_MARKS}, a space whose marks do not fit has all its columns looked up. Any thread
 * may use it.
 */
final class EditedTiles {
    /** Over all spaces. A mark takes about 100 bytes. */
    static final int MAX_MARKS = 32_768;

    private static final int TILE_SHIFT = 3;

    private static final class Marks {
        final Set<Key> keys = ConcurrentHashMap.newKeySet();
        boolean read;
        volatile boolean incomplete;
    }

    private final Reading reading;
    private final AtomicInteger markCount = new AtomicInteger();
    private final Map<String, Marks> bySpace = new ConcurrentHashMap<>();

    EditedTiles(Reading reading) {
        this.reading = reading;
    }

    static Key markOf(String space, int columnX, int columnZ) {
        return Key.tiles(space).square(columnX >> TILE_SHIFT, columnZ >> TILE_SHIFT);
    }

    /** Call this after the column has been handed to {@link Unsaved}, where a first reading of the marks finds it. */
    void note(SavedColumn column) {
        var marks = bySpace.get(column.space());
        if (marks != null) {
            add(marks, markOf(column.space(), column.columnX(), column.columnZ()));
        }
    }

    private void add(Marks marks, Key mark) {
        if (markCount.get() >= MAX_MARKS) {
            if (!marks.keys.contains(mark)) {
                marks.incomplete = true;
            }
        } else if (marks.keys.add(mark)) {
            markCount.incrementAndGet();
        }
    }

    int markCount() {
        return markCount.get();
    }

    boolean mayHoldEdits(String space, int columnX, int columnZ) {
        var marks = bySpace.computeIfAbsent(space, name -> new Marks());
        synchronized (marks) {
            if (!marks.read) {
                reading.forEachKey(Key.tiles(space), mark -> add(marks, mark));
                marks.read = true;
            }
        }
        return marks.incomplete || marks.keys.contains(markOf(space, columnX, columnZ));
    }
}
