package dev.teem.server.core.combat;

import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.geometry.Raycaster;
import dev.teem.server.core.sight.Sight;

/**
 * Tests whether a target is within an entity's reach, and whether the line to it is clear. Reach is measured from the
 * entity's eye or its feet, whichever is nearer.
 */
public final class Reach {
    private final EntityStore entities;
    private final Raycaster rays;

    public Reach(EntityStore entities, Raycaster rays) {
        this.entities = entities;
        this.rays = rays;
    }

    public boolean reaches(Entity actor, Entity target) {
        return reaches(actor, target.size(), entities.positionOf(target));
    }

    public boolean reaches(Entity actor, BodySize size, Position at) {
        return reachesFrom(actor, entities.positionOf(actor), size, at);
    }

    /** Returns whether the actor would reach the target if it stood at a position. */
    public boolean reachesFrom(Entity actor, Position feet, Entity target) {
        return reachesFrom(actor, feet, target.size(), entities.positionOf(target));
    }

    private static boolean reachesFrom(Entity actor, Position feet, BodySize size, Position at) {
        var eye = eyeOf(actor, feet);
        double reach = actor.stats().reach();
        return eye.isWithin(reach, size.nearestPoint(at, eye)) || feet.isWithin(reach, size.nearestPoint(at, feet));
    }

    /**
     * Returns whether a line from the actor's eye to the target passes no solid block. Glass blocks an attack, although
     * it does not block sight.
     */
    public boolean hasClearLine(Entity actor, Entity target) {
        return hasClearLineFrom(actor, entities.positionOf(actor), target);
    }

    /** Returns whether the actor would have a clear line to the target if it stood at a position. */
    public boolean hasClearLineFrom(Entity actor, Position feet, Entity target) {
        var eye = eyeOf(actor, feet);
        for (var point : target.size().sightPointsAt(entities.positionOf(target))) {
            if (rays.hasLineOfFire(eye, point)) {
                return true;
            }
        }
        return false;
    }

    /** Returns how many steps the rays of this space have taken so far. */
    public long raySteps() {
        return rays.steps();
    }

    public static Refusal tooFar(Entity actor, Object target) {
        return Refusal.refused("The " + target + " is out of reach, which is "
                + actor.stats().reach() + (actor.stats().reach() == 1 ? " block." : " blocks."));
    }

    public static Refusal noClearLine(Entity target) {
        return Refusal.refused("There is no clear line to the " + target + ".");
    }

    private static Position eyeOf(Entity actor, Position feet) {
        return actor.isPlayer() ? Sight.eyeOf(feet) : actor.size().eyeAt(feet);
    }
}
