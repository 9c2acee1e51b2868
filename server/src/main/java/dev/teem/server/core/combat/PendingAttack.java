package dev.teem.server.core.combat;

import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.entity.Entity;
import org.jspecify.annotations.Nullable;

/** An attack that is queued for the tick's combat step. After that step it holds the result. */
public final class PendingAttack {
    final Entity attacker;
    final Entity target;

    @Nullable
    Refusal refusal;

    boolean changedSavedState;

    PendingAttack(Entity attacker, Entity target) {
        this.attacker = attacker;
        this.target = target;
    }

    public @Nullable Refusal refusal() {
        return refusal;
    }

    /** Returns whether the attack killed its target, or hurt an entity that is saved. */
    public boolean changedSavedState() {
        return changedSavedState;
    }
}
