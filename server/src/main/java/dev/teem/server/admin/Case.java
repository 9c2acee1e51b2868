package dev.teem.server.admin;

import dev.teem.server.core.base.Trace;
import java.util.List;

/** Something that {@code why} and {@code trace} can be asked about. It reads the world, so it is for the tick thread. */
interface Case {
    String kind();

    /** One line, which names first what is in the way. */
    String why();

    void addDetails(Report report);

    /** Oldest first. */
    List<Trace.Entry> decisions();
}
