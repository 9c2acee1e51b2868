package dev.teem.server.save;

import dev.teem.server.auth.GuestNames;
import dev.teem.server.core.data.SavedData;
import dev.teem.server.core.player.Account;
import dev.teem.server.core.player.HoldingsLoad;
import dev.teem.server.core.player.PlayerLoad;
import dev.teem.server.core.player.PlayerSummary;
import dev.teem.server.core.player.SavedBan;
import dev.teem.server.core.player.SavedHolding;
import dev.teem.server.core.player.SavedPlayer;
import dev.teem.server.core.space.SavedSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads what is saved about players, as of the latest checkpoint: their records, holdings, data and bans. Every method
 * may wait for the disk, so the tick thread must not call it. Thread-safe.
 */
public final class PlayerRecords {
    private final RecordReader reader;

    PlayerRecords(RecordReader reader) {
        this.reader = reader;
    }

    public @Nullable SavedPlayer player(long id) {
        return reader.player(id);
    }

    public @Nullable SavedPlayer player(Account account) {
        return reader.player(account);
    }

    /** Returns the record of a space that was made from a template, or null if there is none. */
    public @Nullable SavedSpace instance(String name) {
        return reader.find(RecordType.SPACE, name, RecordKey.instance(name));
    }

    /** Returns the ban of a normalized account, which may have run out. */
    public Optional<SavedBan> ban(Account account) {
        return Optional.ofNullable(reader.find(RecordType.BAN, "", RecordKey.ban(account)));
    }

    boolean hasBans() {
        var found = new ArrayList<SavedBan>(1);
        reader.forEachFrom(RecordType.BAN, "", RecordKey.BANS, RecordKey.BANS, ban -> !found.add(ban));
        return !found.isEmpty();
    }

    /** Visits every ban, including those that have run out but have not been erased yet. */
    public void forEachBan(Consumer<SavedBan> visitor) {
        reader.forEach(RecordType.BAN, "", RecordKey.BANS, visitor);
    }

    public void forEachHolding(long player, Consumer<SavedHolding> visitor) {
        reader.forEach(RecordType.HOLDING, "", RecordKey.holdings(player), visitor);
    }

    /**
     * Visits a player's data, one value at a time, until the visitor returns false. The order is that of the keys, in
     * which shorter names come first.
     */
    public void forEachDataFrom(long player, String firstName, Predicate<SavedData> visitor) {
        var prefix = RecordKey.playerValues(player);
        reader.forEachFrom(RecordType.DATA, "", prefix, prefix.name(firstName), visitor);
    }

    Optional<PlayerSummary> summary(PlayerLoad load) {
        return Optional.ofNullable(reader.player(load))
                .map(saved -> PlayerSummary.of(saved, GuestNames.normalize(saved.account())));
    }

    List<SavedHolding> holdings(HoldingsLoad load) {
        var prefix = RecordKey.holdings(load.player());
        var page = new ArrayList<SavedHolding>();
        reader.forEachFrom(RecordType.HOLDING, "", prefix, prefix.id(load.afterId() + 1), holding -> {
            page.add(holding);
            return page.size() < HoldingsLoad.PAGE_SIZE;
        });
        return List.copyOf(page);
    }
}
