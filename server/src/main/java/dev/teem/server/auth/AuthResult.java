package dev.teem.server.auth;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The result of authenticating a token or a guest name. */
public sealed interface AuthResult {
    record Admitted(Identity identity) implements AuthResult {}

    /** Why a client was refused. */
    enum Cause {
        CREDENTIALS,
        /** The name or subject is too long. */
        SIZE,
        /** The server cannot verify the token now. The same token may be accepted later. */
        UNAVAILABLE
    }

    /**
     * Authentication failed.
     *
     * @param reason a human-readable explanation, which repeats nothing from the token
     */
    record Refused(String reason, Cause cause) implements AuthResult {
        Refused(String reason) {
            this(reason, Cause.CREDENTIALS);
        }
    }

    /** Admits the subject if it is a valid name, and refuses it otherwise. */
    static AuthResult forSubject(@Nullable String subject, Role role, boolean guest) {
        if (subject == null || subject.isEmpty()) {
            return new Refused("the token has no sub claim");
        }
        int maxCharacters = guest ? UserText.MAX_CHARACTERS : UserText.MAX_SUBJECT_CHARACTERS;
        if (!UserText.fits(subject, maxCharacters)) {
            return new Refused("a name may have at most " + maxCharacters + " characters", Cause.SIZE);
        }

        // Half a surrogate pair would be saved as '?', and so become somebody else's name.
        if (!StandardCharsets.UTF_8.newEncoder().canEncode(subject)) {
            return new Refused("the name is not valid Unicode");
        }
        return new Admitted(new Identity(subject, role, guest));
    }
}
