package dev.teem.server.core.universe;

import static java.util.Objects.requireNonNull;

import dev.teem.content.UniverseDefinition.Footprint;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An immutable bounding-rectangle tree over galaxies, or over the sectors of one galaxy. It finds the items that
 * overlap a query rectangle, which is usually one thin side of a square ring around the universe's center. A footprint
 * is a rectangle on the 2D universe map.
 */
final class FootprintIndex<T> {
    private record Node<T>(Footprint bounds, @Nullable T item, List<Node<T>> children) {}

    private final List<Node<T>> roots;

    FootprintIndex(List<T> things, Function<T, Footprint> footprintOf) {
        var leaves = new ArrayList<Node<T>>();
        things.forEach(thing -> leaves.add(new Node<>(footprintOf.apply(thing), thing, List.of())));
        roots = leaves.isEmpty() ? List.of() : List.of(buildTree(leaves));
    }

    private static <T> Node<T> buildTree(List<Node<T>> leaves) {
        if (leaves.size() == 1) {
            return leaves.get(0);
        }
        var bounds =
                leaves.stream().map(Node::bounds).reduce(FootprintIndex::union).orElseThrow();
        boolean wide = bounds.width() >= bounds.height();
        leaves.sort(Comparator.comparingInt(
                leaf -> wide ? leaf.bounds().x() : leaf.bounds().y()));
        int middle = leaves.size() / 2;
        var low = buildTree(leaves.subList(0, middle));
        var high = buildTree(leaves.subList(middle, leaves.size()));
        return new Node<>(bounds, null, List.of(high, low));
    }

    private static Footprint union(Footprint a, Footprint b) {
        int x = Math.min(a.x(), b.x());
        int y = Math.min(a.y(), b.y());
        int endX = Math.max(a.x() + a.width(), b.x() + b.width());
        int endY = Math.max(a.y() + a.height(), b.y() + b.height());
        return new Footprint(x, y, endX - x, endY - y);
    }

    /**
     * Returns a lazy iterator over the items that overlap {@code piece}. It calls {@code onTest} for every tree node
     * that it tests.
     */
    Iterator<T> overlapping(Footprint piece, Runnable onTest) {
        var open = new ArrayDeque<>(roots);
        return new Iterator<>() {
            private @Nullable T found;

            @Override
            public boolean hasNext() {
                while (found == null && !open.isEmpty()) {
                    var node = open.pop();
                    onTest.run();
                    if (node.bounds().overlaps(piece)) {
                        found = node.item();
                        node.children().forEach(open::push);
                    }
                }
                return found != null;
            }

            @Override
            public T next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                T next = requireNonNull(found);
                found = null;
                return next;
            }
        };
    }
}
