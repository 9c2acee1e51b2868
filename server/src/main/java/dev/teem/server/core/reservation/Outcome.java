package dev.teem.server.core.reservation;

/**
 * The result of a request about a claim (an entity's reservation of a target, such as a drop), or the reason why a
 * claim was lost. The holder is the reserving entity, and a lease is the time for which a claim is granted.
 */
public enum Outcome {
    GRANTED("granted"),
    RENEWED("renewed"),
    RELEASED("released"),
    DENIED_TAKEN("denied, it was taken"),
    DENIED_OUTSCORED("denied, another claim of this tick won it"),
    DENIED_THROTTLED("denied, only a holder's four best claims of a tick compete"),
    DENIED_BACKING_OFF("denied, it is too soon after the last denial"),
    DENIED_NOT_HELD("denied, the holder has no lease on it"),
    DENIED_GONE("denied, the holder or the target is gone"),
    LOST_EXPIRED("lost, the lease ran out"),
    LOST_TARGET_GONE("lost, the target is gone"),
    LOST_HOLDER_GONE("lost, the holder is gone");

    private final String description;

    Outcome(String description) {
        this.description = description;
    }

    public String describe() {
        return description;
    }
}
