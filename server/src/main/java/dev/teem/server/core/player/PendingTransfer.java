package dev.teem.server.core.player;

import dev.teem.server.core.base.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * A player's travel to another space's start, or revival after death. It is pending from the request until the player
 * arrives or is refused.
 */
public final class PendingTransfer {
    final OnlinePlayer onlinePlayer;

    /** The name of the destination space. It is null for a revival. */
    final @Nullable String destination;

    final long startTick;
    private final long session;
    private int requestId;
    boolean finished;
    private boolean handedOver;
    private boolean saved;

    @Nullable
    Refusal refusal;

    PendingTransfer(OnlinePlayer onlinePlayer, @Nullable String destination, long startTick) {
        this.onlinePlayer = onlinePlayer;
        this.destination = destination;
        this.startTick = startTick;
        this.session = onlinePlayer.session;
    }

    /** Returns the session that asked to travel. */
    public long session() {
        return session;
    }

    /** Returns the id of the request that waits for this transfer, or 0. */
    public int requestId() {
        return requestId;
    }

    public void setRequestId(int requestId) {
        this.requestId = requestId;
    }

    /** Returns whether the player has moved to another node, which finishes the transfer. */
    public boolean isHandedOver() {
        return handedOver;
    }

    void handOver() {
        handedOver = true;
        finish(null);
    }

    /** Returns whether the commit of a handover has already saved the player as being at the destination. */
    public boolean isSaved() {
        return saved;
    }

    /** Finishes a travel that another node has begun and committed. */
    void finishSaved(@Nullable Refusal why) {
        saved = true;
        finish(why);
    }

    public boolean isFinished() {
        return finished;
    }

    /** Returns why a finished transfer was refused, or null if the player arrived. */
    public @Nullable Refusal refusal() {
        return refusal;
    }

    void finish(@Nullable Refusal why) {
        finished = true;
        refusal = why;
        if (onlinePlayer.transfer == this) {
            onlinePlayer.transfer = null;
        }
    }
}
