package dev.teem.server.auth;

/**
 * The identity of an authenticated client. A guest and a token holder with the same subject are different players.
 *
 * @param subject text that the user chose: pass it through {@link UserText#quoted} before logging it
 */
public record Identity(String subject, Role role, boolean guest) {
    /** Safe to log. */
    @Override
    public String toString() {
        return (guest ? "guest" : role.label()) + " " + UserText.quoted(subject);
    }
}
