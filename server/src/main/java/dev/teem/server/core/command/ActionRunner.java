package dev.teem.server.core.command;

import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.player.PendingTransfer;

/** Runs a player's request on the tick thread, and turns its result or refusal into a response. */
final class ActionRunner {
    private static final int MAX_UNSAVED_BYTES = 8 << 20;

    private static final Refusal MOVED =
            Refusal.unavailable("The player moved to another server before this request had its turn.");

    private final CommandServices services;
    private final ResponseCollector responses;
    /** Players have a backlog of their own, so that they never wait for a host's changes to be saved. */
    private final SaveBacklog backlog;

    ActionRunner(CommandServices services, ResponseCollector responses) {
        this.services = services;
        this.responses = responses;
        var worldServices = services.worldServices();
        backlog = new SaveBacklog(worldServices.clock(), worldServices.dirtyTracker(), MAX_UNSAVED_BYTES);
    }

    /** Runs a request, or returns false if it has to wait for the disk. */
    boolean tryRun(Input.Request request) {
        services.fills().apply();
        if (request.isBudgeted() && backlog.mustWait()) {
            return false;
        }
        run(request);
        return true;
    }

    private void run(Input.Request request) {
        var context = new CommandContext(request.session(), services, 0);
        var onlinePlayer = services.players().playerCache().findOnlineBySession(request.session());
        PendingResult pendingResult;
        try {
            if (onlinePlayer == null) {
                throw new RefusalException("The player is not in the world.");
            }
            pendingResult = request.action().run(onlinePlayer, context);
        } catch (RefusalException exception) {
            pendingResult = Result.of(exception.refusal());
            context.setAwaitsSave(false);
        }
        if (request.action().isBudgeted()) {
            context.charge(CommandCosts.COMMAND);
            backlog.add(context.awaitsSave() ? context.unsavedBytes() : 0);
        }
        if (pendingResult instanceof TravelResult travel) {
            travel.transfer().setRequestId(request.requestId());
        }
        if (request.requestId() != 0) {
            responses.addPending(request.requestId(), context, pendingResult);
        }
    }

    /** Answers a request to travel that was made on another node, once it has ended. */
    void resume(PendingTransfer travel) {
        var context = new CommandContext(travel.session(), services, 0);
        responses.addPending(travel.requestId(), context, new TravelResult(travel, context));
    }

    /** Refuses a request that was still queued when its player moved to another node. */
    void refuseAsMoved(Input.Request request) {
        if (request.requestId() != 0) {
            responses.add(CommandResponse.immediate(request.session(), request.requestId(), false, MOVED));
        }
    }
}
