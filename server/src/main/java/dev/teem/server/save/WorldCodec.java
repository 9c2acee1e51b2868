package dev.teem.server.save;

import dev.teem.server.core.SavedWorld;
import dev.teem.server.core.player.Account;
import dev.teem.server.core.player.Cooldowns;
import dev.teem.server.core.player.Homeworld;
import dev.teem.server.core.player.RespawnPoint;
import dev.teem.server.core.player.SavedHolding;
import dev.teem.server.core.player.SavedPlayer;
import dev.teem.server.core.universe.OrbitalSystem;
import dev.teem.server.core.universe.SavedSystem;
import dev.teem.storage.v1.HoldingRecord;
import dev.teem.storage.v1.ManifestRecord;
import dev.teem.storage.v1.OrbitalSystemRecord;
import dev.teem.storage.v1.PlayerRecord;
import dev.teem.storage.v1.SystemRecord;
import dev.teem.storage.v1.WorldRecord;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * Converts the records that belong to no space (the manifest, the world's record, orbital systems, players' settlements
 * and players) to and from protobuf messages.
 */
final class WorldCodec {
    private WorldCodec() {}

    static ManifestRecord encode(WorldManifest saved) {
        var record = ManifestRecord.newBuilder()
                .setRuns(saved.runs())
                .setSeed(saved.seed())
                .setTickRate(saved.tickRate())
                .setUniverse(saved.universe());
        saved.spaces()
                .forEach((name, baseTerrain) -> record.putSpaces(
                        name,
                        ManifestRecord.BaseTerrain.newBuilder()
                                .setFingerprint(baseTerrain.fingerprint())
                                .setTemplate(baseTerrain.template())
                                .build()));
        return record.build();
    }

    static WorldManifest decode(ManifestRecord record) {
        var spaces = new TreeMap<String, WorldManifest.BaseTerrain>();
        record.getSpacesMap()
                .forEach((name, terrain) -> spaces.put(
                        name, new WorldManifest.BaseTerrain(terrain.getFingerprint(), terrain.getTemplate())));
        return new WorldManifest(
                record.getRuns(), record.getSeed(), record.getTickRate(), record.getUniverse(), spaces);
    }

    static WorldRecord encode(SavedWorld saved) {
        return WorldRecord.newBuilder()
                .setTick(saved.tick())
                .setIdLeaseEnd(saved.idLeaseEnd())
                .setAmbientSpawning(saved.ambientSpawning())
                .setDayOffsetTicks(saved.dayOffsetTicks())
                .build();
    }

    static SavedWorld decode(WorldRecord record) {
        if (record.getIdLeaseEnd() < 1) {
            throw new IllegalArgumentException("it holds no lease on ids");
        }
        return new SavedWorld(
                record.getTick(), record.getIdLeaseEnd(), record.getAmbientSpawning(), record.getDayOffsetTicks());
    }

    static SystemRecord encode(SavedSystem saved) {
        return SystemRecord.newBuilder()
                .setSystem(encode(saved.system()))
                .setHoldings(saved.holdings())
                .build();
    }

    static SavedSystem decode(SystemRecord record) {
        return new SavedSystem(decode(record.getSystem()), record.getHoldings());
    }

    static HoldingRecord encode(SavedHolding saved) {
        return HoldingRecord.newBuilder()
                .setId(saved.id())
                .setPlayer(saved.player())
                .setSystem(saved.system())
                .build();
    }

    static SavedHolding decode(HoldingRecord record) {
        return new SavedHolding(record.getId(), record.getPlayer(), record.getSystem());
    }

    static PlayerRecord encode(SavedPlayer saved) {
        var record = PlayerRecord.newBuilder()
                .setSubject(saved.account().subject())
                .setGuest(saved.account().guest())
                .setAvatar(EntitySnapshotCodec.encode(saved.body()))
                .setSpace(saved.space())
                .setSpaceId(saved.spaceId())
                .putAllInventory(saved.inventory())
                .setProtectedUntilTick(saved.protectedUntilTick())
                .setHandoverTick(saved.handoverTick());
        if (!saved.cooldowns().equals(Cooldowns.NONE)) {
            record.setCooldowns(encode(saved.cooldowns()));
        }
        saved.pets().forEach(pet -> record.addPets(EntitySnapshotCodec.encode(pet)));
        if (saved.respawnPoint() != null) {
            record.setRespawnPoint(encode(saved.respawnPoint()));
        }
        var homeworld = saved.homeworld();
        if (homeworld != null) {
            record.setHomeworld(PlayerRecord.Homeworld.newBuilder()
                    .setSpace(homeworld.space())
                    .setSystem(encode(homeworld.system()))
                    .setRing(homeworld.ring()));
        }
        return record.build();
    }

    static SavedPlayer decode(PlayerRecord record) {
        var homeworld = record.getHomeworld();
        return new SavedPlayer(
                new Account(record.getSubject(), record.getGuest()),
                EntitySnapshotCodec.decode(record.getAvatar()),
                record.getSpace(),
                record.getSpaceId(),
                inventoryOf(record.getInventoryMap()),
                record.getPetsList().stream().map(EntitySnapshotCodec::decode).toList(),
                record.hasHomeworld()
                        ? new Homeworld(homeworld.getSpace(), decode(homeworld.getSystem()), homeworld.getRing())
                        : null,
                record.getProtectedUntilTick(),
                record.hasRespawnPoint() ? decode(record.getRespawnPoint()) : null,
                record.hasCooldowns() ? decode(record.getCooldowns()) : Cooldowns.NONE,
                record.getHandoverTick());
    }

    private static PlayerRecord.Cooldowns encode(Cooldowns cooldowns) {
        var record = PlayerRecord.Cooldowns.newBuilder()
                .setLastCombatTick(cooldowns.lastCombatTick())
                .setReviveProtectionEndTick(cooldowns.reviveProtectionEndTick());
        for (var attack : cooldowns.attacks()) {
            record.addAttacksBuilder().setEntity(attack.entity()).setReadyTick(attack.readyTick());
        }
        return record.build();
    }

    private static Cooldowns decode(PlayerRecord.Cooldowns record) {
        return new Cooldowns(
                record.getLastCombatTick(),
                record.getReviveProtectionEndTick(),
                record.getAttacksList().stream()
                        .map(attack -> new Cooldowns.Attack(attack.getEntity(), attack.getReadyTick()))
                        .toList());
    }

    private static PlayerRecord.RespawnPoint encode(RespawnPoint point) {
        return PlayerRecord.RespawnPoint.newBuilder()
                .setSpace(point.space())
                .setSpaceId(point.spaceId())
                .setFeet(EntitySnapshotCodec.pointOf(point.feet()))
                .build();
    }

    private static RespawnPoint decode(PlayerRecord.RespawnPoint record) {
        return new RespawnPoint(
                record.getSpace(), record.getSpaceId(), EntitySnapshotCodec.positionOf(record.getFeet()));
    }

    static Map<String, Integer> inventoryOf(Map<String, Integer> items) {
        return items.isEmpty() ? Map.of() : Collections.unmodifiableSortedMap(new TreeMap<>(items));
    }

    private static OrbitalSystemRecord encode(OrbitalSystem system) {
        return OrbitalSystemRecord.newBuilder()
                .setId(system.id())
                .setX(system.x())
                .setY(system.y())
                .setSize(system.size())
                .build();
    }

    private static OrbitalSystem decode(OrbitalSystemRecord record) {
        return new OrbitalSystem(record.getId(), record.getX(), record.getY(), record.getSize());
    }
}
