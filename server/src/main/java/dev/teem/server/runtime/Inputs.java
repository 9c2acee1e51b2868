package dev.teem.server.runtime;

import dev.teem.server.core.command.Input;
import java.util.ArrayList;
import java.util.List;

/** One tick's inputs, in order. Whatever reaches the core passes through here, a client's message still as it was sent. */
final class Inputs {
    private final List<Input> inputs = new ArrayList<>();

    void add(Input input) {
        inputs.add(input);
    }

    void add(Petition petition) {
        inputs.add(petition.input());
    }

    List<Input> list() {
        return inputs;
    }
}
