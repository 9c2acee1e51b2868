package dev.teem.server.auth;

/**
 * Who is on the other end. A guest and a token's holder with the same subject are different players.
 *
 * @param subject the user's own text: pass it through {@link Names#quoted} before it reaches a log
 */
public record Identity(String subject, Role role, boolean guest) {
    /** Safe to log. */
    @Override
    public String toString() {
        return (guest ? "guest" : role.label()) + " " + Names.quoted(subject);
    }
}
