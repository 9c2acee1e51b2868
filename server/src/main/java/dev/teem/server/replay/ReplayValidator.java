package dev.teem.server.replay;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.action.SubscribeAction;
import dev.teem.server.core.command.console.ReloadCommand;
import dev.teem.server.core.command.host.FillCommand;
import dev.teem.server.core.command.host.WatchCommand;
import dev.teem.server.core.interest.Interest;
import dev.teem.server.core.terrain.Chunk;
import dev.teem.server.net.validation.ProtocolLimits;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rejects a line of a recording that no server could have written. The simulation trusts that its inputs have been
 * validated, so without this check a corrupted number could keep a replay busy forever.
 */
final class ReplayValidator {
    /** How far a watch's terrain extends from its center, which may be at the edge of the world. */
    private static final int WATCH_BLOCKS = ProtocolLimits.MAX_TERRAIN_RADIUS * Chunk.SIDE;

    private static final ClassValue<RecordComponent[]> COMPONENTS = new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
            return type.getRecordComponents();
        }
    };

    private ReplayValidator() {}

    static void check(Record value) throws IOException {
        for (var component : COMPONENTS.get(value.getClass())) {
            Object part = componentValue(value, component);
            if (part != null || !component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                check(component.getName(), part);
            }
        }
        if (!isValid(value)) {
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
        } else if (part instanceof Collection<?> elements) {
            for (Object element : elements) {
                check(name, element);
            }
        }
    }

    private static @Nullable Object componentValue(Record value, RecordComponent component) {
        try {
            return component.getAccessor().invoke(value);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(component + " cannot be read", e);
        }
    }

    private static boolean isValid(Record value) {
        if (value instanceof Cell cell) {
            return isNearWorld(cell.x()) && isNearWorld(cell.y()) && isNearWorld(cell.z());
        } else if (value instanceof SubscribeAction subscribe) {
            return isUpTo(subscribe.radius(), Interest.MAX_RADIUS)
                    && isUpTo(subscribe.terrainRadius(), ProtocolLimits.MAX_TERRAIN_RADIUS);
        } else if (value instanceof FillCommand fill) {
            return fill.box().volume() <= ProtocolLimits.MAX_EDITED_CELLS;
        } else if (value instanceof WatchCommand watch) {
            Box box = watch.terrain();
            return box == null || Math.max(box.sizeX(), box.sizeZ()) <= 2 * WATCH_BLOCKS + 1;
        }
        // Reloads and finished loads have their own types of line, so they are never recorded as plain inputs.
        return !(value instanceof ReloadCommand)
                && !(value instanceof Input input && ReplayRecord.Loaded.of(input) != null);
    }

    private static boolean isNearWorld(long coordinate) {
        return Math.abs(coordinate) <= Cell.MAX_COORDINATE + WATCH_BLOCKS;
    }

    private static boolean isUpTo(int number, int max) {
        return number >= 0 && number <= max;
    }
}
