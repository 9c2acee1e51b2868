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
    private @Nullable Warp sentWarp;
    private Map<String, Integer> sentItems = Map.of();
    private @Nullable Stats sentStats;

    void reset() {
        sentWarp = null;
        sentItems = Map.of();
        sentStats = null;
    }

    /** Writes what has changed. */
    // The warp and the item map are immutable, so the same object means no change.
    @SuppressWarnings("ReferenceEquality")
    void write(Encoder out, OnlinePlayer onlinePlayer) {
        if (onlinePlayer.warp() != sentWarp) {
            sentWarp = onlinePlayer.warp();
            out.message(Frame.WARP_FIELD_NUMBER, ProtoMapper.warp(sentWarp));
        }
        var current = onlinePlayer.player().inventory().items();
        if (current != sentItems) {
            writeItems(out, current);
            sentItems = current;
        }
        if (!onlinePlayer.avatar().stats().equals(sentStats)) {
            sentStats = onlinePlayer.avatar().stats();
            out.message(Frame.STATS_FIELD_NUMBER, ProtoMapper.stats(sentStats));
        }
    }

    private void writeItems(Encoder out, Map<String, Integer> current) {
        current.forEach((item, count) -> {
            if (!count.equals(sentItems.get(item))) {
                writeItem(out, item, count);
            }
        });
        for (String item : sentItems.keySet()) {
            if (!current.containsKey(item)) {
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
