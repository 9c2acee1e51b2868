package dev.teem.server.core.population;

/**
 * A reason for rejecting a spawn, together with the condition or category that caused it.
 *
 * @param detail the failed condition or the category's name, or ""
 */
public record Reason(Rejection rejection, String detail) {
    static Reason of(Rejection rejection) {
        return new Reason(rejection, "");
    }

    @Override
    public String toString() {
        return detail.isEmpty() ? rejection.words() : rejection.words() + " " + detail;
    }
}
