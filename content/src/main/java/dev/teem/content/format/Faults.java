package dev.teem.content.format;

import dev.teem.content.Fault;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Collects the errors that are found while a world's content is read, so that all can be reported together. Their
 * number and the length of each message are bounded.
 */
public final class Faults {
    private static final int MAX_LISTED = 1000;
    private static final int MAX_MESSAGE_CHARACTERS = 2000;

    // A set, because a YAML alias is read once for each use and would repeat its errors.
    private final Set<Fault> found = new LinkedHashSet<>();
    private boolean somethingUnread;
    private boolean stopped;

    public void add(Place place, String message) {
        if (!isFull()) {
            String shown = found.size() < MAX_LISTED
                    ? shortened(message)
                    : "further faults, after " + MAX_LISTED + ", are left out";
            found.add(new Fault(place.file(), place.line(), place.column(), shown));
        }
    }

    private static String shortened(String message) {
        return message.length() > MAX_MESSAGE_CHARACTERS
                ? message.substring(0, MAX_MESSAGE_CHARACTERS) + "..."
                : message;
    }

    /** Adds an error that hides part of the content. After it, a name that seems to be missing may well be defined. */
    public void addUnreadable(Place place, String message) {
        somethingUnread = true;
        add(place, message);
    }

    /**
     * Adds the error that the read budget is used up, and stops collecting. Nothing more is read, so further errors
     * would only mislead.
     */
    public void addLast(Place place, String message) {
        addUnreadable(place, message);
        stopped = true;
    }

    /** Returns whether {@link #addLast} has ended the reading. */
    public boolean isStopped() {
        return stopped;
    }

    public boolean somethingUnread() {
        return somethingUnread;
    }

    public boolean isEmpty() {
        return found.isEmpty();
    }

    boolean isFull() {
        return stopped || found.size() > MAX_LISTED;
    }

    public List<Fault> sorted() {
        return found.stream()
                .sorted(Comparator.comparing(Fault::file)
                        .thenComparingInt(Fault::line)
                        .thenComparingInt(Fault::column))
                .toList();
    }
}
