package dev.teem.server.replay;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.command.Act;
import dev.teem.server.core.command.Fill;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.Reload;
import dev.teem.server.core.command.Watch;
import dev.teem.server.core.terrain.Chunk;
import dev.teem.server.net.Bounds;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rejects a line of a recording that no server could have written. The simulation trusts that its inputs have been
 * validated, so without this check a corrupted number could keep a replay busy forever.
 */
final class Soundness {
    /** How far a watch's terrain extends from its center, which may be at the edge of the world. */
    private static final int WATCH_BLOCKS = Bounds.TERRAIN_RADIUS * Chunk.SIDE;

    private static final ClassValue<RecordComponent[]> COMPONENTS = new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
            return type.getRecordComponents();
        }
    };

    private Soundness() {}

    static void check(Record value) throws IOException {
        for (var component : COMPONENTS.get(value.getClass())) {
            Object part = partOf(value, component);
            if (part != null || !component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                check(component.getName(), part);
            }
        }
        if (!isPossible(value)) {
            throw new IOException("a line holds a " + value.getClass().getSimpleName() + " that no server records");
        }
    }

    private static void check(String name, @Nullable Object part) throws IOException {
        if (part == null) {
            throw new IOException("a line is missing its " + name);
        } else if (part instanceof Record record) {
            check(record);
        } else if (part instanceof Map<?, ?> map) {
            check(name, map.values());
        } else if (part instanceof Collection<?> many) {
            for (Object each : many) {
                check(name, each);
            }
        }
    }

    private static @Nullable Object partOf(Record value, RecordComponent component) {
        try {
            return component.getAccessor().invoke(value);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(component + " cannot be read", e);
        }
    }

    private static boolean isPossible(Record value) {
        if (value instanceof Cell cell) {
            return isNearWorld(cell.x()) && isNearWorld(cell.y()) && isNearWorld(cell.z());
        } else if (value instanceof Act.Subscribe subscribe) {
            return isUpTo(subscribe.radius(), Bounds.RADIUS)
                    && isUpTo(subscribe.terrainRadius(), Bounds.TERRAIN_RADIUS);
        } else if (value instanceof Fill fill) {
            return fill.box().volume() <= Bounds.EDITED_CELLS;
        } else if (value instanceof Watch watch) {
            Box box = watch.terrain();
            return box == null || Math.max(box.sizeX(), box.sizeZ()) <= 2 * WATCH_BLOCKS + 1;
        }
        // Reloads and finished loads have their own types of line, so they are never recorded as plain inputs.
        return !(value instanceof Reload) && !(value instanceof Input input && Line.Loaded.of(input) != null);
    }

    private static boolean isNearWorld(long coordinate) {
        return Math.abs(coordinate) <= Cell.MAX_COORDINATE + WATCH_BLOCKS;
    }

    private static boolean isUpTo(int number, int most) {
        return number >= 0 && number <= most;
    }
}
