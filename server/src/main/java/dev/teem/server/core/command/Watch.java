package dev.teem.server.core.command;

import dev.teem.content.Box;
import org.jspecify.annotations.Nullable;

/**
 * Makes a connection that has no avatar watch a space. This replaces the connection's previous watch.
 *
 * @param terrain the box whose terrain is sent to the connection, or null for none
 */
public record Watch(String space, @Nullable Box terrain) implements Command {
    /** Ends the connection's watch. */
    public record End() implements Command {
        @Override
        public Verdict run(Errand errand) {
            errand.watches.end(errand.session);
            return Result.DONE;
        }
    }

    @Override
    public boolean prepare(Errand errand) {
        return errand.needSpace(space);
    }

    @Override
    public Verdict run(Errand errand) throws Refused {
        errand.watches.begin(errand.session, errand.space(space), terrain);
        return Result.DONE;
    }
}
