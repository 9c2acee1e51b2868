package dev.teem.server.core.interest;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Regions;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A spatial hash of one space's players by horizontal position, in squares of 128 blocks. */
final class PlayerGrid {
    private static final int SQUARE_SHIFT = 15;
    private static final int SQUARE_BLOCKS = 128;

    private final Long2ObjectOpenHashMap<List<Subscriber>> bySquare = new Long2ObjectOpenHashMap<>(2);
    private final List<Subscriber> all = new ArrayList<>();

    void add(Subscriber subscriber) {
        all.add(subscriber);
        enter(subscriber);
    }

    void remove(Subscriber subscriber) {
        all.remove(subscriber);
        leave(subscriber);
    }

    void move(Subscriber subscriber, Position feet) {
        if (squareOf(feet) == squareOf(subscriber.feet)) {
            subscriber.feet = feet;
        } else {
            leave(subscriber);
            subscriber.feet = feet;
            enter(subscriber);
        }
    }

    /** Returns all players, in the order in which they were added. */
    List<Subscriber> all() {
        return all;
    }

    /**
     * Tests the players near a point until {@code accepts} returns true, and returns whether it did. Every player
     * within the horizontal distance is eligible, and some farther away may be tested too.
     */
    boolean anyAround(Position point, double blocks, Predicate<Subscriber> accepts) {
        double side = 2 * blocks / SQUARE_BLOCKS + 1;
        if (side * side >= all.size()) {
            return any(all, accepts);
        }
        int reach = Position.units(blocks) + 1;
        for (int x = (point.x() - reach) >> SQUARE_SHIFT; x <= (point.x() + reach) >> SQUARE_SHIFT; x++) {
            for (int z = (point.z() - reach) >> SQUARE_SHIFT; z <= (point.z() + reach) >> SQUARE_SHIFT; z++) {
                var square = bySquare.get(Regions.key(x, 0, z));
                if (square != null && any(square, accepts)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean any(List<Subscriber> subscribers, Predicate<Subscriber> accepts) {
        for (int i = 0; i < subscribers.size(); i++) {
            if (accepts.test(subscribers.get(i))) {
                return true;
            }
        }
        return false;
    }

    private void enter(Subscriber subscriber) {
        bySquare.computeIfAbsent(squareOf(subscriber.feet), (long unused) -> new ArrayList<>(2))
                .add(subscriber);
    }

    private void leave(Subscriber subscriber) {
        var square = bySquare.get(squareOf(subscriber.feet));
        square.remove(subscriber);
        if (square.isEmpty()) {
            bySquare.remove(squareOf(subscriber.feet));
        }
    }

    private static long squareOf(Position point) {
        return Regions.key(point.x() >> SQUARE_SHIFT, 0, point.z() >> SQUARE_SHIFT);
    }
}
