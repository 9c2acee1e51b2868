package dev.teem.server.core;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Collects one kind of output, such as events or load requests, until the end of the tick takes it. */
final class Outbox<T> implements Consumer<T> {
    private List<T> things = new ArrayList<>();

    @Override
    public void accept(T thing) {
        things.add(thing);
    }

    List<T> take() {
        if (things.isEmpty()) {
            return List.of();
        }
        var taken = things;
        things = new ArrayList<>();
        return taken;
    }
}
