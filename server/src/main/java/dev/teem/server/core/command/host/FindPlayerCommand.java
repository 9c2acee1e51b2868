package dev.teem.server.core.command.host;

import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.CommandContext;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.PendingResult;
import dev.teem.server.core.command.RefusalException;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.command.ResultValue;
import dev.teem.server.core.player.Account;

/**
 * A command from a host (the studio's game logic) that looks up a player, online or not, by their account. It finds the
 * player that a join with the same name would get.
 *
 * @param account the account as the host spelled it, which finds a player who is stored under exactly that name
 * @param normalized the account to look for otherwise
 */
public record FindPlayerCommand(Account account, Account normalized) implements Command {
    @Override
    public boolean prepare(CommandContext context) {
        boolean ready = context.players.bans().request(context.session, normalized);
        ready &= context.targets().requestAccount(account, normalized);
        return (account.equals(normalized) || context.targets().requestAccount(normalized, normalized)) && ready;
    }

    @Override
    public long heapBytes() {
        return Input.PLAIN_HEAP_BYTES + 4L * account.subject().length();
    }

    @Override
    public PendingResult run(CommandContext context) throws RefusalException {
        var player = context.targets().findPlayer(account);
        player = player != null ? player : context.targets().findPlayer(normalized);
        if (player == null) {
            // The message leaves the subject out, because the results of a keyed batch are saved.
            throw RefusalException.notFound(
                    account.guest() ? "There is no guest with that name." : "There is no player with that subject.");
        }
        context.confirmRead();
        return Result.of(new ResultValue.PlayerInfo(
                player.id(),
                player.account().subject(),
                player.onlinePlayer() != null,
                player.spaceName(),
                context.players.bans().refusalOf(normalized) != null));
    }
}
