package dev.teem.server.save;

import dev.teem.server.core.terrain.SavedColumn;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Knows which tiles of 8 by 8 columns hold an edit, so that untouched ground costs no read. Each saved column leaves a
 * mark for its tile, and a space's marks are read once. It is for the spaces that the content names: the made ones are
 * too many to remember. Any thread may use it.
 */
final class EditedTiles {
    private static final int TILE_SHIFT = 3;

    private static final class Marks {
        final Set<Key> keys = ConcurrentHashMap.newKeySet();
        boolean read;
    }

    private final Reading reading;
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
            marks.keys.add(markOf(column.space(), column.columnX(), column.columnZ()));
        }
    }

    boolean mayHoldEdits(String space, int columnX, int columnZ) {
        var marks = bySpace.computeIfAbsent(space, name -> new Marks());
        synchronized (marks) {
            if (!marks.read) {
                reading.forEachKey(Key.tiles(space), marks.keys::add);
                marks.read = true;
            }
        }
        return marks.keys.contains(markOf(space, columnX, columnZ));
    }
}
