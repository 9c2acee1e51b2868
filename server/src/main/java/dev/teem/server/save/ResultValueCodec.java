package dev.teem.server.save;

import com.google.protobuf.ByteString;
import dev.teem.server.core.command.ResultValue;
import dev.teem.server.core.entity.Bytes;
import dev.teem.storage.v1.ResultRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Converts a {@link ResultValue} to and from its field in the saved result of a keyed batch. */
record ResultValueCodec(ResultRecord.Builder record) implements ResultValue.Visitor {
    @Override
    public void onData(ResultValue.Data data) {
        record.setData(ResultRecord.Data.newBuilder()
                .setPlayer(data.player())
                .setValue(ByteString.copyFrom(data.value().toArray()))
                .setVersion(data.version()));
    }

    @Override
    public void onPlayerInfo(ResultValue.PlayerInfo player) {
        record.setPlayer(ResultRecord.PlayerInfo.newBuilder()
                .setId(player.id())
                .setSubject(player.subject())
                .setOnline(player.online())
                .setSpace(player.space())
                .setBanned(player.banned()));
    }

    @Override
    public void onRayHit(ResultValue.RayHit ray) {
        var hit = ResultRecord.RayHit.newBuilder().setBlocked(ray.blocked()).setBlock(ray.block());
        var at = ray.at();
        if (at != null) {
            hit.setAt(EntitySnapshotCodec.pointOf(at));
        }
        record.setRay(hit);
    }

    @Override
    public void onIds(ResultValue.Ids ids) {
        record.setIds(ResultRecord.Ids.newBuilder().addAllIds(ids.ids()));
    }

    @Override
    public void onNames(ResultValue.Names names) {
        record.setNames(ResultRecord.Names.newBuilder().addAllNames(names.names()));
    }

    static @Nullable ResultValue decode(ResultRecord record) {
        return switch (record.getValueCase()) {
            case DATA -> decode(record.getData());
            case PLAYER -> decode(record.getPlayer());
            case RAY -> decode(record.getRay());
            case IDS -> new ResultValue.Ids(List.copyOf(record.getIds().getIdsList()));
            case NAMES -> new ResultValue.Names(List.copyOf(record.getNames().getNamesList()));
            case VALUE_NOT_SET -> null;
        };
    }

    private static ResultValue decode(ResultRecord.Data data) {
        return new ResultValue.Data(data.getPlayer(), new Bytes(data.getValue().toByteArray()), data.getVersion());
    }

    private static ResultValue decode(ResultRecord.PlayerInfo player) {
        return new ResultValue.PlayerInfo(
                player.getId(), player.getSubject(), player.getOnline(), player.getSpace(), player.getBanned());
    }

    private static ResultValue decode(ResultRecord.RayHit ray) {
        return new ResultValue.RayHit(
                ray.getBlocked(), ray.hasAt() ? EntitySnapshotCodec.positionOf(ray.getAt()) : null, ray.getBlock());
    }
}
