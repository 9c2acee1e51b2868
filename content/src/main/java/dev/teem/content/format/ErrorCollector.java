package dev.teem.content.format;

import dev.teem.content.ContentError;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Collects the errors that are found while a world's content is read, so that all can be reported together. Their
 * number and the length of each message are bounded.
 */
public final class ErrorCollector {
    private static final int MAX_LISTED = 1000;
    private static final int MAX_MESSAGE_CHARACTERS = 2000;

    // A set, because a YAML alias is read once for each use and would repeat its errors.
    private final Set<ContentError> errors = new LinkedHashSet<>();
    private boolean hasUnreadableContent;
    private boolean stopped;

    public void add(SourceLocation location, String message) {
        if (!isFull()) {
            String shown = errors.size() < MAX_LISTED
                    ? shortened(message)
                    : "further faults, after " + MAX_LISTED + ", are left out";
            errors.add(new ContentError(location.file(), location.line(), location.column(), shown));
        }
    }

    private static String shortened(String message) {
        return message.length() > MAX_MESSAGE_CHARACTERS
                ? message.substring(0, MAX_MESSAGE_CHARACTERS) + "..."
                : message;
    }

    /** Adds an error that hides part of the content. After it, a name that seems to be missing may well be defined. */
    public void addUnreadable(SourceLocation location, String message) {
        hasUnreadableContent = true;
        add(location, message);
    }

    /**
     * Adds the error that the read budget is used up, and stops collecting. Nothing more is read, so further errors
     * would only mislead.
     */
    public void addFatal(SourceLocation location, String message) {
        addUnreadable(location, message);
        stopped = true;
    }

    /** Returns whether {@link #addFatal} has ended the reading. */
    public boolean isStopped() {
        return stopped;
    }

    public boolean hasUnreadableContent() {
        return hasUnreadableContent;
    }

    public boolean isEmpty() {
        return errors.isEmpty();
    }

    boolean isFull() {
        return stopped || errors.size() > MAX_LISTED;
    }

    public List<ContentError> sorted() {
        return errors.stream()
                .sorted(Comparator.comparing(ContentError::file)
                        .thenComparingInt(ContentError::line)
                        .thenComparingInt(ContentError::column))
                .toList();
    }
}
