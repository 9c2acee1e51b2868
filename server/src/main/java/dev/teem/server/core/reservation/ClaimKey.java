package dev.teem.server.core.reservation;

import java.util.Comparator;
import java.util.StringJoiner;

/**
 * Identifies what an entity reserves for itself with a claim: a target, a part of that target, and a layer. Claims on
 * different layers never conflict.
 *
 * @param target the id of the claimed entity; 0 for a building, or for a cell of the space
 * @param building the name of the claimed building, or ""
 * @param layer a name that a host (the studio's game logic) chooses to keep unrelated uses of one target apart; ""
 *     is the default layer
 */
public record ClaimKey(long target, String building, ClaimPart part, String layer) implements Comparable<ClaimKey> {
    private static final String ATTACK_LAYER = "teem:attack";
    private static final ClaimPart WHOLE = new ClaimPart.Whole();
    private static final Comparator<ClaimKey> ORDER = Comparator.comparingLong(ClaimKey::target)
            .thenComparing(ClaimKey::building)
            .thenComparing(ClaimKey::part)
            .thenComparing(ClaimKey::layer);

    public static ClaimKey whole(long target) {
        return new ClaimKey(target, "", WHOLE, "");
    }

    public static ClaimKey bed(String building, int slot) {
        return new ClaimKey(0, building, new ClaimPart.Slot(slot), "");
    }

    /** Returns the key of one of the places round a target from which creatures attack it. */
    public static ClaimKey attackPlace(long target, int slot) {
        return new ClaimKey(target, "", new ClaimPart.Slot(slot), ATTACK_LAYER);
    }

    /** Attack places change hands too often to be traced, counted or reported to hosts. */
    boolean isAttackPlace() {
        return layer.equals(ATTACK_LAYER);
    }

    public boolean isWhole() {
        return part instanceof ClaimPart.Whole;
    }

    /** Returns the key for the whole of the same target, on the same layer. */
    ClaimKey toWhole() {
        return new ClaimKey(target, building, WHOLE, layer);
    }

    boolean sharesTargetWith(ClaimKey other) {
        return target == other.target && building.equals(other.building);
    }

    @Override
    public int compareTo(ClaimKey other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        var words = new StringJoiner(" ");
        if (target != 0 || (building.isEmpty() && isWhole())) {
            words.add("entity " + target);
        }
        if (!building.isEmpty()) {
            words.add("building " + building);
        }
        if (!isWhole()) {
            words.add(part.toString());
        }
        if (!layer.isEmpty()) {
            words.add("on layer " + layer);
        }
        return words.toString();
    }
}
