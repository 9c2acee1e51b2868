package dev.teem.server.core.command;

import dev.teem.content.Box;
import org.jspecify.annotations.Nullable;

/**
 * A connection without a body looks at a space, in place of whatever it watched before.
 *
 * @param terrain the cells of which it is to be sent terrain, or null
 */
public record Watch(String space, @Nullable Box terrain) implements Command {
    /** The connection looks at nothing any more. */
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
