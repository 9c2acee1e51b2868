package dev.teem.server.save;

import com.google.protobuf.ByteString;
import dev.teem.content.Cell;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.ActiveEffect;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.core.entity.EntityField;
import dev.teem.server.core.entity.EntitySnapshot;
import dev.teem.server.core.entity.Home;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.entity.SpawnPolicy;
import dev.teem.server.core.entity.StatOverrides;
import dev.teem.storage.v1.EntityRecord;
import dev.teem.storage.v1.PathRecord;
import dev.teem.storage.v1.PointRecord;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Converts the snapshot of a creature or of a player's avatar to and from a protobuf message. */
final class EntitySnapshotCodec {
    private EntitySnapshotCodec() {}

    static EntityRecord encode(EntitySnapshot snapshot) {
        var record = EntityRecord.newBuilder()
                .setId(snapshot.id())
                .setType(snapshot.type())
                .setVariant(snapshot.variant())
                .setPath(encode(snapshot.path()));
        for (var field : EntityField.SAVED) {
            record = encodeField(snapshot, field, record);
        }
        return record.build();
    }

    private static EntityRecord.Builder encodeField(
            EntitySnapshot snapshot, EntityField field, EntityRecord.Builder record) {
        return switch (field) {
            case HEALTH -> record.setHealth(snapshot.require(field));
            case ACTIVITY -> record.setActivity(snapshot.require(field));
            case NAME -> record.setName(snapshot.require(field));
            case OWNER -> record.setOwner(snapshot.require(field));
            case ATTRIBUTES -> {
                snapshot.attributes()
                        .forEach((name, value) -> record.putAttributes(name, ByteString.copyFrom(value.toArray())));
                yield record;
            }
            case EFFECTS -> {
                snapshot.effects().forEach((name, effect) -> record.putEffects(name, encode(effect)));
                yield record;
            }
            case POLICY ->
                snapshot.get(field) instanceof SpawnPolicy policy ? record.setPolicy(encode(policy)) : record;
            case OVERRIDES ->
                snapshot.overrides().equals(StatOverrides.NONE)
                        ? record
                        : record.setOverrides(encode(snapshot.overrides()));
            case TAMED -> record.setTamed(snapshot.require(field));
            case HOME -> snapshot.get(field) instanceof Home home ? record.setHome(encode(home)) : record;
            case MOTION, CARRYING, COUNT, MAX_HEALTH ->
                throw new IllegalStateException(field + " is not a saved field");
        };
    }

    /**
     * Decodes a snapshot. Strings that many creatures share are interned, so that only one copy of each stays in
     * memory.
     */
    static EntitySnapshot decode(EntityRecord record) {
        return EntitySnapshot.of(
                record.getId(),
                record.getType().intern(),
                record.getVariant().intern(),
                decode(record.getPath()),
                field -> decodeField(record, field));
    }

    private static @Nullable Object decodeField(EntityRecord record, EntityField field) {
        return switch (field) {
            case HEALTH -> record.getHealth();
            case ACTIVITY -> record.getActivity().intern();
            case NAME -> record.getName();
            case OWNER -> record.getOwner();
            case ATTRIBUTES -> attributesOf(record.getAttributesMap());
            case EFFECTS -> effectsOf(record.getEffectsMap());
            case POLICY -> decode(record.getPolicy());
            case OVERRIDES -> record.hasOverrides() ? decode(record.getOverrides()) : StatOverrides.NONE;
            case TAMED -> record.getTamed();
            case HOME -> record.hasHome() ? decode(record.getHome()) : null;
            case MOTION, CARRYING, COUNT, MAX_HEALTH ->
                throw new IllegalStateException(field + " is not a saved field");
        };
    }

    private static EntityRecord.Home encode(Home home) {
        return EntityRecord.Home.newBuilder()
                .setCell(pointOf(home.cell()))
                .setLeash(home.leash())
                .build();
    }

    private static Home decode(EntityRecord.Home record) {
        return new Home(cellOf(record.getCell()), record.getLeash());
    }

    private static Map<String, Bytes> attributesOf(Map<String, ByteString> saved) {
        if (saved.isEmpty()) {
            return Map.of();
        }
        var attributes = new TreeMap<String, Bytes>();
        saved.forEach((name, value) -> attributes.put(name.intern(), new Bytes(value.toByteArray())));
        return Collections.unmodifiableSortedMap(attributes);
    }

    private static EntityRecord.Effect encode(ActiveEffect effect) {
        return EntityRecord.Effect.newBuilder()
                .setSource(effect.source())
                .setCountedTick(effect.countedTick())
                .setTicksLeft(effect.ticksLeft())
                .setTicksSinceDose(effect.ticksSinceDose())
                .build();
    }

    private static Map<String, ActiveEffect> effectsOf(Map<String, EntityRecord.Effect> saved) {
        if (saved.isEmpty()) {
            return Map.of();
        }
        var effects = new TreeMap<String, ActiveEffect>();
        saved.forEach((name, effect) -> effects.put(
                name.intern(),
                new ActiveEffect(
                        effect.getSource(),
                        effect.getCountedTick(),
                        effect.getTicksLeft(),
                        effect.getTicksSinceDose())));
        return Collections.unmodifiableSortedMap(effects);
    }

    private static PathRecord encode(Path path) {
        var record = PathRecord.newBuilder()
                .setFrom(pointOf(path.from()))
                .setStartTick(path.startTick())
                .setYaw(path.yaw())
                .setPitch(path.pitch());
        for (int leg = 0; leg < path.legCount(); leg++) {
            record.addLegs(PathRecord.Leg.newBuilder()
                    .setDx(path.dx(leg))
                    .setDy(path.dy(leg))
                    .setDz(path.dz(leg))
                    .setTicks(path.ticks(leg)));
        }
        return record.build();
    }

    private static Path decode(PathRecord record) {
        var from = positionOf(record.getFrom());
        if (record.getLegsCount() == 0) {
            return Path.standing(from, record.getStartTick(), record.getYaw(), record.getPitch());
        }
        var path = Path.builder(from, record.getStartTick());
        for (var leg : record.getLegsList()) {
            if (leg.getTicks() < 1) {
                throw new IllegalArgumentException("a leg of its path takes no time");
            }
            path.to(path.end().plus(leg.getDx(), leg.getDy(), leg.getDz()), leg.getTicks());
        }
        return path.build(record.getYaw());
    }

    private static EntityRecord.Overrides encode(StatOverrides stats) {
        var record = EntityRecord.Overrides.newBuilder();
        Optional.ofNullable(stats.speed()).ifPresent(record::setSpeed);
        Optional.ofNullable(stats.maxHealth()).ifPresent(record::setMaxHealth);
        Optional.ofNullable(stats.damage()).ifPresent(record::setDamage);
        Optional.ofNullable(stats.armor()).ifPresent(record::setArmor);
        Optional.ofNullable(stats.reach()).ifPresent(record::setReach);
        Optional.ofNullable(stats.attackCooldownTicks()).ifPresent(record::setAttackCooldownTicks);
        Optional.ofNullable(stats.fly()).ifPresent(record::setFly);
        return record.build();
    }

    private static StatOverrides decode(EntityRecord.Overrides record) {
        return new StatOverrides(
                record.hasSpeed() ? record.getSpeed() : null,
                record.hasMaxHealth() ? record.getMaxHealth() : null,
                record.hasDamage() ? record.getDamage() : null,
                record.hasArmor() ? record.getArmor() : null,
                record.hasReach() ? record.getReach() : null,
                record.hasAttackCooldownTicks() ? record.getAttackCooldownTicks() : null,
                record.hasFly() ? record.getFly() : null);
    }

    static PointRecord pointOf(Position position) {
        return PointRecord.newBuilder()
                .setX(position.x())
                .setY(position.y())
                .setZ(position.z())
                .build();
    }

    static Position positionOf(PointRecord point) {
        return new Position(point.getX(), point.getY(), point.getZ());
    }

    static PointRecord pointOf(Cell cell) {
        return PointRecord.newBuilder()
                .setX(cell.x())
                .setY(cell.y())
                .setZ(cell.z())
                .build();
    }

    static Cell cellOf(PointRecord point) {
        return new Cell(point.getX(), point.getY(), point.getZ());
    }

    private static EntityRecord.Policy encode(SpawnPolicy policy) {
        return switch (policy) {
            case AMBIENT -> EntityRecord.Policy.POLICY_AMBIENT;
            case ENCOUNTER -> EntityRecord.Policy.POLICY_ENCOUNTER;
            case PERSISTENT -> EntityRecord.Policy.POLICY_PERSISTENT;
            case PLACED -> EntityRecord.Policy.POLICY_PLACED;
        };
    }

    private static @Nullable SpawnPolicy decode(EntityRecord.Policy policy) {
        return switch (policy) {
            case POLICY_NONE -> null;
            case POLICY_AMBIENT -> SpawnPolicy.AMBIENT;
            case POLICY_ENCOUNTER -> SpawnPolicy.ENCOUNTER;
            case POLICY_PERSISTENT -> SpawnPolicy.PERSISTENT;
            case POLICY_PLACED -> SpawnPolicy.PLACED;
            case UNRECOGNIZED -> throw new IllegalArgumentException("its spawn policy is unknown to this release");
        };
    }
}
