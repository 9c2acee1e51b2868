package dev.teem.content;

import java.util.List;
import java.util.stream.Collectors;

/** Thrown when a world's content files cannot be used. The message has one line for each error. */
public final class ContentException extends Exception {
    private static final long serialVersionUID = 1;

    private final transient List<ContentError> errors;

    public ContentException(List<ContentError> errors) {
        super(errors.stream().map(ContentError::toString).collect(Collectors.joining("\n")));
        this.errors = List.copyOf(errors);
    }

    /** Returns the errors in order of file, line and column. */
    public List<ContentError> errors() {
        return errors;
    }
}
