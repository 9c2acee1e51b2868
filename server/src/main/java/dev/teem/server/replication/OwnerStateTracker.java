package dev.teem.server.replication;

import dev.teem.protocol.v1.Frame;
import dev.teem.server.core.entity.Stats;
import dev.teem.server.core.player.OnlinePlayer;
import dev.teem.server.core.player.Warp;
import dev.teem.server.net.mapping.ProtoMapper;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the state that only a player's own client receives: its latest warp (a position set by the server), its
 * inventory and its stats. It remembers what was last sent, so that only changes are written.
 */
final class OwnerStateTracker {
    private @Nullable Warp warp;
    private Map<String, Integer> items = Map.of();
    private @Nullable Stats stats;

    void reset() {
        warp = null;
        items = Map.of();
        stats = null;
    }

    /** Writes what has changed. */
    // The warp and the item map are immutable, so the same object means no change.
    @SuppressWarnings("ReferenceEquality")
    void write(Encoder out, OnlinePlayer onlinePlayer) {
        if (onlinePlayer.warp() != warp) {
            warp = onlinePlayer.warp();
            out.message(Frame.WARP_FIELD_NUMBER, ProtoMapper.warp(warp));
        }
        var owned = onlinePlayer.player().inventory().items();
        if (owned != items) {
            writeItems(out, owned);
            items = owned;
        }
        if (!onlinePlayer.avatar().stats().equals(stats)) {
            stats = onlinePlayer.avatar().stats();
            out.message(Frame.STATS_FIELD_NUMBER, ProtoMapper.stats(stats));
        }
    }

    private void writeItems(Encoder out, Map<String, Integer> owned) {
        owned.forEach((item, count) -> {
            if (!count.equals(items.get(item))) {
                writeItem(out, item, count);
            }
        });
        for (String item : items.keySet()) {
            if (!owned.containsKey(item)) {
                writeItem(out, item, 0);
            }
        }
    }

    private static void writeItem(Encoder out, String item, int count) {
        int entry = out.open(Frame.INVENTORY_FIELD_NUMBER);
        out.presentText(1, item);
        out.presentUnsigned(2, count);
        out.close(entry);
    }
}
