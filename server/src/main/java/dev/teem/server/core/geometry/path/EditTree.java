package dev.teem.server.core.geometry.path;

import dev.teem.content.Box;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** A bounding-volume tree over one tick's terrain edits, so that a path is tested only against the edits near it. */
public final class EditTree {
    private final Box bounds;

    /** The two subtrees, or empty in a leaf, where {@link #bounds} is a single edit. */
    private final List<EditTree> children;

    /** Builds the tree. The list must not be empty. */
    public EditTree(List<Box> edits) {
        bounds = edits.stream().reduce(Box::union).orElseThrow();
        if (edits.size() == 1) {
            children = List.of();
            return;
        }
        var sorted = edits.stream().sorted(alongLongestSide(bounds)).toList();
        int middle = sorted.size() / 2;
        children =
                List.of(new EditTree(sorted.subList(0, middle)), new EditTree(sorted.subList(middle, sorted.size())));
    }

    private static Comparator<Box> alongLongestSide(Box box) {
        if (box.sizeY() > Math.max(box.sizeX(), box.sizeZ())) {
            return Comparator.comparingInt(edit -> edit.min().y());
        }
        return box.sizeX() > box.sizeZ()
                ? Comparator.comparingInt(edit -> edit.min().x())
                : Comparator.comparingInt(edit -> edit.min().z());
    }

    /** Returns whether any edit passes a test. The test must also pass every box that contains such an edit. */
    public boolean anyMatch(Predicate<Box> touches) {
        return touches.test(bounds)
                && (children.isEmpty()
                        || children.get(0).anyMatch(touches)
                        || children.get(1).anyMatch(touches));
    }
}
