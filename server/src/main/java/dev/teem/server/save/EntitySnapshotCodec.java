package dev.teem.server.save;

import com.google.protobuf.ByteString;
import dev.teem.content.Cell;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Bytes;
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
                .setPath(encode(snapshot.path()))
                .setHealth(snapshot.health())
                .setActivity(snapshot.activity())
                .setName(snapshot.name())
                .setOwner(snapshot.owner())
                .setTamed(snapshot.tamed());
        if (snapshot.policy() != null) {
            record.setPolicy(encode(snapshot.policy()));
        }
        if (!snapshot.overrides().equals(StatOverrides.NONE)) {
            record.setOverrides(encode(snapshot.overrides()));
        }
        var home = snapshot.home();
        if (home != null) {
            record.setHome(
                    EntityRecord.Home.newBuilder().setCell(pointOf(home.cell())).setLeash(home.leash()));
        }
        snapshot.attributes()
                .forEach((name, value) -> record.putAttributes(name, ByteString.copyFrom(value.toArray())));
        return record.build();
    }

    /**
     * Decodes a snapshot. Strings that many creatures share are interned, so that only one copy of each stays in
     * memory.
     */
    static EntitySnapshot decode(EntityRecord record) {
        var home = record.getHome();
        return new EntitySnapshot(
                record.getId(),
                record.getType().intern(),
                record.getVariant().intern(),
                decode(record.getPolicy()),
                decode(record.getPath()),
                record.getHealth(),
                record.hasOverrides() ? decode(record.getOverrides()) : StatOverrides.NONE,
                record.getActivity().intern(),
                record.getName(),
                record.getOwner(),
                record.getTamed(),
                record.hasHome() ? new Home(cellOf(home.getCell()), home.getLeash()) : null,
                attributesOf(record.getAttributesMap()));
    }

    private static Map<String, Bytes> attributesOf(Map<String, ByteString> saved) {
        if (saved.isEmpty()) {
            return Map.of();
        }
        var attributes = new TreeMap<String, Bytes>();
        saved.forEach((name, value) -> attributes.put(name.intern(), new Bytes(value.toByteArray())));
        return Collections.unmodifiableSortedMap(attributes);
    }

    private static PathRecord encode(Path path) {
        var from = path.from();
        var record = PathRecord.newBuilder()
                .setFrom(PointRecord.newBuilder().setX(from.x()).setY(from.y()).setZ(from.z()))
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
        var from = new Position(
                record.getFrom().getX(),
                record.getFrom().getY(),
                record.getFrom().getZ());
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
