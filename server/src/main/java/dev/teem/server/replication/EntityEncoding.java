package dev.teem.server.replication;

import dev.teem.protocol.v1.Appear;
import dev.teem.protocol.v1.EntityState;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.Leg;
import dev.teem.protocol.v1.Motion;
import dev.teem.protocol.v1.Vanish;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.entity.ActiveEffect;
import dev.teem.server.core.entity.AppearCause;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityChange;
import dev.teem.server.core.entity.EntityField;
import dev.teem.server.core.entity.EntityKind;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.entity.VanishCause;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes the Protobuf messages about entities by hand, each as one field of a Frame (a client's update for one tick) or
 * a HostEvent (a notice to the studio's game logic). An Appear gives the full state of an entity that is new to the
 * receiver, and a Vanish says that the entity is gone.
 */
final class EntityEncoding {
    /** An array, because every appearance loops over it. */
    private static final EntityField[] STATE_FIELDS = EntityField.SENT_STATE.toArray(EntityField[]::new);

    private EntityEncoding() {}

    static void appear(Encoder out, Entity entity, AppearCause cause, long tick) {
        appear(out, Frame.APPEARED_FIELD_NUMBER, entity, entity.path(), cause, tick);
    }

    static void appear(Encoder out, int field, Entity entity, Path path, AppearCause cause, long tick) {
        int appear = out.open(field);
        out.unsigned(Appear.ID_FIELD_NUMBER, entity.id());
        out.unsigned(Appear.KIND_FIELD_NUMBER, numberOf(entity.kind()));
        out.text(Appear.ARCHETYPE_FIELD_NUMBER, entity.type());
        out.text(Appear.VARIANT_FIELD_NUMBER, entity.variant());
        out.unsigned(Appear.CAUSE_FIELD_NUMBER, numberOf(cause));
        motion(out, Appear.MOTION_FIELD_NUMBER, entity.id(), path, tick);
        wholeState(out, entity, tick);
        out.close(appear);
    }

    /** Writes a Vanish. A null cause means that the entity has only left the client's scope. */
    static void vanish(Encoder out, int field, long id, @Nullable VanishCause cause) {
        int vanish = out.open(field);
        out.unsigned(Vanish.ID_FIELD_NUMBER, id);
        out.unsigned(Vanish.CAUSE_FIELD_NUMBER, cause == null ? Vanish.Cause.CAUSE_SCOPE_VALUE : numberOf(cause));
        out.close(vanish);
    }

    /**
     * Writes an entity's motion and state changes, for a client that had it in scope and still does. A change of region
     * alone writes nothing.
     */
    static void update(Encoder out, EntityChange change, long tick) {
        if (change.has(EntityField.MOTION)) {
            motion(
                    out,
                    Frame.MOTIONS_FIELD_NUMBER,
                    change.entity().id(),
                    change.entity().path(),
                    tick);
        }
        stateChange(out, change, tick);
    }

    static void hit(Encoder out, int field, Hit hit) {
        int body = out.open(field);
        out.unsigned(dev.teem.protocol.v1.Hit.ID_FIELD_NUMBER, hit.victim().id());
        out.unsigned(dev.teem.protocol.v1.Hit.ATTACKER_FIELD_NUMBER, hit.attacker());
        out.unsigned(dev.teem.protocol.v1.Hit.AMOUNT_FIELD_NUMBER, hit.amount());
        out.flag(dev.teem.protocol.v1.Hit.FATAL_FIELD_NUMBER, hit.fatal());
        out.unsigned(dev.teem.protocol.v1.Hit.DEALT_FIELD_NUMBER, hit.dealt());
        out.close(body);
    }

    /** Writes an entity's path, without the legs that it has already completed. */
    static void motion(Encoder out, int field, long id, Path path, long tick) {
        int leg = 0;
        long start = path.startTick();
        for (; leg < path.legCount() && start + path.ticks(leg) <= tick; leg++) {
            start += path.ticks(leg);
        }
        int motion = out.open(field);
        out.unsigned(Motion.ID_FIELD_NUMBER, id);
        var from = path.at(start);
        out.point(Motion.FROM_FIELD_NUMBER, from.x(), from.y(), from.z());
        if (leg < path.legCount() && start > tick) {
            leg(out, 0, 0, 0, start - tick);
        } else if (leg < path.legCount()) {
            out.unsigned(Motion.ELAPSED_FIELD_NUMBER, tick - start);
        }
        for (; leg < path.legCount(); leg++) {
            leg(out, path.dx(leg), path.dy(leg), path.dz(leg), path.ticks(leg));
        }
        out.real(Motion.YAW_FIELD_NUMBER, path.yaw());
        out.real(Motion.PITCH_FIELD_NUMBER, path.pitch());
        out.close(motion);
    }

    private static void leg(Encoder out, int dx, int dy, int dz, long ticks) {
        int leg = out.open(Motion.LEGS_FIELD_NUMBER);
        out.signed(Leg.DX_FIELD_NUMBER, dx);
        out.signed(Leg.DY_FIELD_NUMBER, dy);
        out.signed(Leg.DZ_FIELD_NUMBER, dz);
        out.unsigned(Leg.TICKS_FIELD_NUMBER, ticks);
        out.close(leg);
    }

    private static void wholeState(Encoder out, Entity entity, long tick) {
        int state = out.open(Appear.STATE_FIELD_NUMBER);
        out.unsigned(EntityState.ID_FIELD_NUMBER, entity.id());
        for (var field : STATE_FIELDS) {
            stateField(out, entity, field, null, tick);
        }
        out.close(state);
    }

    /** Writes the fields of an entity's state that have changed, if there are any. */
    static void stateChange(Encoder out, EntityChange change, long tick) {
        if (!change.hasState()) {
            return;
        }
        int state = out.open(Frame.CHANGES_FIELD_NUMBER);
        out.unsigned(EntityState.ID_FIELD_NUMBER, change.entity().id());
        for (var field : STATE_FIELDS) {
            if (change.has(field)) {
                stateField(out, change.entity(), field, change.changedKeys(field), tick);
            }
        }
        out.close(state);
    }

    /**
     * Writes one field of an EntityState. An appearance omits the values that a client assumes anyway, such as 0. A
     * change writes those too, and of a map it writes only the changed keys.
     *
     * @param changedKeys null for an appearance; for a change, the map's changed keys, or empty if it is not a map
     * @param tick the tick of the frame, from which the time left of an effect is counted
     * @return {@code out}
     */
    static Encoder stateField(
            Encoder out, Entity entity, EntityField field, @Nullable Set<String> changedKeys, long tick) {
        boolean isChange = changedKeys != null;
        // The switch is an expression, so that it does not compile if it lacks a field.
        return switch (field) {
            // A corpse appears with its health of 0. Only a drop has no health.
            case HEALTH ->
                number(
                        out,
                        EntityState.HEALTH_FIELD_NUMBER,
                        entity.health(),
                        isChange || entity.kind() != EntityKind.DROP);
            case ACTIVITY -> text(out, EntityState.ACTIVITY_FIELD_NUMBER, entity.activity(), isChange);
            case NAME -> text(out, EntityState.NAME_FIELD_NUMBER, entity.name(), isChange);
            case OWNER -> number(out, EntityState.OWNER_FIELD_NUMBER, entity.owner(), isChange);
            case CARRYING -> number(out, EntityState.CARRYING_FIELD_NUMBER, entity.cargoId(), isChange);
            case COUNT -> number(out, EntityState.COUNT_FIELD_NUMBER, entity.count(), isChange);
            case ATTRIBUTES -> attributes(out, entity.attributes(), changedKeys);
            case MAX_HEALTH ->
                isChange || entity.stats().maxHealth() != entity.catalogMaxHealth()
                        ? number(
                                out,
                                EntityState.MAX_HEALTH_FIELD_NUMBER,
                                entity.stats().maxHealth(),
                                false)
                        : out;
            case EFFECTS -> effects(out, entity.effects(), changedKeys, tick);
            case MOTION, POLICY, OVERRIDES, TAMED, HOME ->
                throw new IllegalArgumentException(field + " is not a field of EntityState");
        };
    }

    private static Encoder number(Encoder out, int field, long value, boolean evenIfZero) {
        if (evenIfZero || value != 0) {
            out.presentUnsigned(field, value);
        }
        return out;
    }

    private static Encoder text(Encoder out, int field, String value, boolean evenIfEmpty) {
        if (evenIfEmpty || !value.isEmpty()) {
            out.presentText(field, value);
        }
        return out;
    }

    /** Writes map entries for the changed keys, or for all keys if that is null. A removed key gets an empty value. */
    private static Encoder attributes(Encoder out, Map<String, Bytes> attributes, @Nullable Set<String> changedKeys) {
        if (changedKeys == null && attributes.isEmpty()) {
            return out; // Most entities have none, and an iterator would slow every appearance.
        }
        for (String key : changedKeys == null ? attributes.keySet() : changedKeys) {
            int entry = out.open(EntityState.ATTRIBUTES_FIELD_NUMBER);
            out.presentText(1, key);
            out.presentBytes(2, attributes.getOrDefault(key, Bytes.EMPTY).toArray());
            out.close(entry);
        }
        return out;
    }

    /** Writes the ticks left of the changed effects, or of all if that is null. Only an effect that has ended gets 0. */
    private static Encoder effects(
            Encoder out, Map<String, ActiveEffect> effects, @Nullable Set<String> changedKeys, long tick) {
        if (changedKeys == null && effects.isEmpty()) {
            return out;
        }
        for (String name : changedKeys == null ? effects.keySet() : changedKeys) {
            var effect = effects.get(name);
            int entry = out.open(EntityState.EFFECTS_FIELD_NUMBER);
            out.presentText(1, name);
            out.presentUnsigned(2, effect == null ? 0 : Math.max(1, effect.endTick() - tick));
            out.close(entry);
        }
        return out;
    }

    private static int numberOf(EntityKind kind) {
        return switch (kind) {
            case PLAYER -> Appear.Kind.KIND_PLAYER_VALUE;
            case CREATURE -> Appear.Kind.KIND_CREATURE_VALUE;
            case DROP -> Appear.Kind.KIND_DROP_VALUE;
        };
    }

    private static int numberOf(AppearCause cause) {
        return switch (cause) {
            case SCOPE -> Appear.Cause.CAUSE_SCOPE_VALUE;
            case SPAWNED -> Appear.Cause.CAUSE_SPAWNED_VALUE;
            case RELEASED -> Appear.Cause.CAUSE_RELEASED_VALUE;
            case DROPPED -> Appear.Cause.CAUSE_DROPPED_VALUE;
            case PLACED -> Appear.Cause.CAUSE_PLACED_VALUE;
            case JOINED -> Appear.Cause.CAUSE_JOINED_VALUE;
        };
    }

    private static int numberOf(VanishCause cause) {
        return switch (cause) {
            case DESPAWNED -> Vanish.Cause.CAUSE_DESPAWNED_VALUE;
            case DECAYED -> Vanish.Cause.CAUSE_DECAYED_VALUE;
            case TAKEN -> Vanish.Cause.CAUSE_TAKEN_VALUE;
            case ADMITTED -> Vanish.Cause.CAUSE_ADMITTED_VALUE;
            case REMOVED -> Vanish.Cause.CAUSE_REMOVED_VALUE;
            case LEFT -> Vanish.Cause.CAUSE_LEFT_VALUE;
        };
    }
}
