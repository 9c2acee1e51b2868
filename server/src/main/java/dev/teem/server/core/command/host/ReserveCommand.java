package dev.teem.server.core.command.host;

import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.CommandContext;
import dev.teem.server.core.command.Costs;
import dev.teem.server.core.command.PendingResult;
import dev.teem.server.core.command.RefusalException;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.reservation.ClaimAction;
import dev.teem.server.core.reservation.ClaimKey;
import dev.teem.server.core.reservation.Outcome;
import dev.teem.server.core.space.Spaces;
import java.util.Map;

/**
 * A host command that makes, renews or releases a claim on behalf of a holder. A claim reserves a target, such as a
 * drop or a bed. The request is resolved later in the tick, together with all other claim requests.
 */
public record ReserveCommand(ClaimAction action, long holder, ClaimKey key, int score, int ttlTicks)
        implements Command {
    @Override
    public boolean prepare(CommandContext context) {
        return context.spaces.findEntity(holder) == null || context.targets().requestEntity(holder);
    }

    @Override
    public PendingResult run(CommandContext context) throws RefusalException {
        var entity = context.spaces.findEntity(holder);
        if (entity == null) {
            return resultOf(Outcome.DENIED_GONE);
        }
        var space = context.spaces.of(entity);
        String building = Spaces.nameOfKey(key.building());
        if (!key.building().isEmpty() && !space.keyOf(building).equals(key.building())) {
            return resultOf(Outcome.DENIED_GONE);
        }
        if (action == ClaimAction.CLAIM) {
            context.services.memory().reserveClaim();
        }
        context.charge(Costs.ENTITY);
        var local = new ClaimKey(key.target(), building, key.part(), key.layer());
        var request = space.systems().reservations().post(action, holder, local, score, ttlTicks);
        // The request stays unresolved only if its space is deleted before claims are resolved.
        return () -> resultOf(request.isComplete() ? request.outcome() : Outcome.DENIED_GONE);
    }

    private static Result resultOf(Outcome outcome) {
        return new Result(null, 0, outcome, Map.of());
    }
}
