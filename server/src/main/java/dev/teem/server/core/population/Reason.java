package dev.teem.server.core.population;

/**
 * A rejection with its particulars.
 *
 * @param detail the atom or the category, or ""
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
