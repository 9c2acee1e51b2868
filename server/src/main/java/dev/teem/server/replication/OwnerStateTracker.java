package dev.teem.server.replication;

import dev.teem.protocol.v1.Frame;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.core.entity.Stats;
import dev.teem.server.core.player.OnlinePlayer;
import dev.teem.server.core.player.Warp;
import dev.teem.server.net.mapping.ProtoMapper;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the state that only a player's own client receives: its latest warp (a position set by the server), its
 * inventory, the data that hosts send to it, and its stats. It remembers what was last sent, so that only changes are written.
 */
final class OwnerStateTracker {
    private @Nullable Warp sentWarp;
    private Map<String, Integer> sentItems = Map.of();
    private Map<String, Bytes> sentData = Map.of();
    private @Nullable Stats sentStats;

    void reset() {
        sentWarp = null;
        sentItems = Map.of();
        sentData = Map.of();
        sentStats = null;
    }

    /** Reads the references that {@link #write} compares, to warm the CPU cache for a {@code Prefetcher}. */
    @SuppressWarnings("ReferenceEquality")
    long prefetch(@Nullable OnlinePlayer onlinePlayer) {
        if (onlinePlayer == null) {
            return 0;
        }
        return (onlinePlayer.player().inventory().items() == sentItems ? 1L : 0)
                + (onlinePlayer.player().sentData().values() == sentData ? 1 : 0)
                + (onlinePlayer.avatar().stats() == sentStats ? 1 : 0);
    }

    /** Writes what has changed. */
    // The warp and the maps are immutable, so the same object means no change.
    @SuppressWarnings("ReferenceEquality")
    void write(Encoder out, OnlinePlayer onlinePlayer) {
        if (onlinePlayer.warp() != sentWarp) {
            sentWarp = onlinePlayer.warp();
            out.message(Frame.WARP_FIELD_NUMBER, ProtoMapper.warp(sentWarp));
        }
        var current = onlinePlayer.player().inventory().items();
        if (current != sentItems) {
            forEachChange(sentItems, current, 0, (item, count) -> writeItem(out, item, count));
            sentItems = current;
        }
        var data = onlinePlayer.player().sentData().values();
        if (data != sentData) {
            forEachChange(sentData, data, Bytes.EMPTY, (name, value) -> writeValue(out, name, value));
            sentData = data;
        }
        if (!onlinePlayer.avatar().stats().equals(sentStats)) {
            sentStats = onlinePlayer.avatar().stats();
            out.message(Frame.STATS_FIELD_NUMBER, ProtoMapper.stats(sentStats));
        }
    }

    /** Passes on each entry that is new or has changed, and each removed key with the value that means "removed". */
    private static <V> void forEachChange(
            Map<String, V> sent, Map<String, V> current, V removed, BiConsumer<String, V> writer) {
        current.forEach((key, value) -> {
            if (!value.equals(sent.get(key))) {
                writer.accept(key, value);
            }
        });
        for (String key : sent.keySet()) {
            if (!current.containsKey(key)) {
                writer.accept(key, removed);
            }
        }
    }

    private static void writeValue(Encoder out, String name, Bytes value) {
        int entry = out.open(Frame.DATA_FIELD_NUMBER);
        out.presentText(1, name);
        out.presentBytes(2, value.toArray());
        out.close(entry);
    }

    private static void writeItem(Encoder out, String item, int count) {
        int entry = out.open(Frame.INVENTORY_FIELD_NUMBER);
        out.presentText(1, item);
        out.presentUnsigned(2, count);
        out.close(entry);
    }
}
