package dev.teem.server.core.behavior.fight;

import dev.teem.server.core.behavior.agent.Agent;
import dev.teem.server.core.behavior.agent.HostOrder;
import dev.teem.server.core.behavior.agent.MoveOrderEnded;
import dev.teem.server.core.entity.Entity;
import org.jspecify.annotations.Nullable;

/**
 * A host's order to a creature to chase an entity and strike it, whatever their factions and the creature's leash. The
 * order ends when the target dies, which is reported as reached, or leaves. If there is no way to the target, the
 * creature reports that once and keeps trying.
 */
public final class AttackOrder extends HostOrder {
    private final Entity target;
    private @Nullable Fight fight;
    private boolean reportedBlocked;

    public AttackOrder(long session, Entity target) {
        super(session);
        this.target = target;
    }

    @Override
    public boolean canRun(Agent agent) {
        if (target.isAlive() && target.isInWorld() && agent.context.combat().mayAttack(agent.self, target)) {
            return true;
        }
        report(agent, target.health() == 0);
        return false;
    }

    @Override
    public void run(Agent agent) {
        if (fight == null) {
            fight = new Fight(target, 0, false);
        }
        fight.update(agent);
        if (!reportedBlocked && fight.isBlocked(agent)) {
            reportedBlocked = true;
            agent.context.hostEvents().accept(new MoveOrderEnded(agent.self.id(), false));
        }
    }

    @Override
    public void stop(Agent agent) {
        if (fight != null) {
            fight.end(agent);
            fight = null;
        }
    }

    @Override
    public long targetId() {
        return target.id();
    }

    @Override
    public String describe(Agent agent) {
        return fight == null ? "about to attack " + target : fight.describe();
    }
}
