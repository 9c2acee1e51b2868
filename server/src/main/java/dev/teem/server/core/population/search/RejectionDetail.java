package dev.teem.server.core.population.search;

/**
 * A reason for rejecting a spawn, together with the condition or category that caused it.
 *
 * @param detail the failed condition or the category's name, or ""
 */
public record RejectionDetail(Rejection rejection, String detail) {
    public static RejectionDetail of(Rejection rejection) {
        return new RejectionDetail(rejection, "");
    }

    @Override
    public String toString() {
        return detail.isEmpty() ? rejection.description() : rejection.description() + " " + detail;
    }
}
