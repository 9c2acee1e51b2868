package dev.teem.content;

import java.util.List;
import java.util.stream.Collectors;

/** Thrown when a world's content files cannot be used. The message has one line for each error. */
public final class ContentException extends Exception {
    private static final long serialVersionUID = 1;

    private final transient List<Fault> faults;

    public ContentException(List<Fault> faults) {
        super(faults.stream().map(Fault::toString).collect(Collectors.joining("\n")));
        this.faults = List.copyOf(faults);
    }

    /** Returns the errors in order of file, line and column. */
    public List<Fault> faults() {
        return faults;
    }
}
