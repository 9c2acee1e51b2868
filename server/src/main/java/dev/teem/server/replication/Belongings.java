package dev.teem.server.replication;

import dev.teem.protocol.v1.Frame;
import dev.teem.server.core.entity.Stats;
import dev.teem.server.core.player.Visit;
import dev.teem.server.core.player.Warp;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a player's client was last told of the things that only it hears: its warp, items and stats. */
final class Belongings {
    private @Nullable Warp warp;
    private Map<String, Integer> items = Map.of();
    private @Nullable Stats stats;

    void forget() {
        warp = null;
        items = Map.of();
        stats = null;
    }

    /** Writes what has changed. */
    @SuppressWarnings("ReferenceEquality") // All three are immutable, so the same object is the quick answer.
    void write(Encoder out, Visit visit) {
        if (visit.warp() != warp) {
            warp = visit.warp();
            out.message(Frame.WARP_FIELD_NUMBER, Wire.warp(warp));
        }
        var owned = visit.player().inventory().items();
        if (owned != items) {
            writeItems(out, owned);
            items = owned;
        }
        if (!visit.body().stats().equals(stats)) {
            stats = visit.body().stats();
            out.message(Frame.STATS_FIELD_NUMBER, Wire.stats(stats));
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
