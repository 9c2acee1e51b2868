package dev.teem.server.auth;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The answer to a token or a guest's name. */
public sealed interface Verdict {
    record Admitted(Identity identity) implements Verdict {}

    /**
     * Not admitted.
     *
     * @param reason for people; it repeats nothing of the token
     * @param overLimit whether a size was at fault, and not the credentials
     */
    record Refused(String reason, boolean overLimit) implements Verdict {
        Refused(String reason) {
            this(reason, false);
        }
    }

    /** Admits the subject if it is fit to be a name. */
    static Verdict onSubject(@Nullable String subject, Role role, boolean guest) {
        if (subject == null || subject.isEmpty()) {
            return new Refused("the token has no sub claim");
        }
        if (!Names.fits(subject, Names.MAX_CHARACTERS)) {
            return new Refused("a name may have at most " + Names.MAX_CHARACTERS + " characters", true);
        }
        // Half a surrogate pair would be saved as '?', and so become somebody else's name.
        if (!StandardCharsets.UTF_8.newEncoder().canEncode(subject)) {
            return new Refused("the name is not valid Unicode");
        }
        return new Admitted(new Identity(subject, role, guest));
    }
}
