package dev.teem.server.core;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Collects one kind of output, such as events or load requests, until the end of the tick takes it. */
final class OutputBuffer<T> implements Consumer<T> {
    private List<T> items = new ArrayList<>();

    @Override
    public void accept(T thing) {
        items.add(thing);
    }

    List<T> take() {
        if (items.isEmpty()) {
            return List.of();
        }
        var taken = items;
        items = new ArrayList<>();
        return taken;
    }
}
