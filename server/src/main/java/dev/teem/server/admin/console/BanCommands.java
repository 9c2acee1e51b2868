package dev.teem.server.admin.console;

import static java.util.Objects.requireNonNull;

import dev.teem.content.NameSuggester;
import dev.teem.server.auth.GuestNames;
import dev.teem.server.auth.UserText;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.BanCommand;
import dev.teem.server.core.player.Account;
import dev.teem.server.core.player.SavedBan;
import dev.teem.server.save.PlayerRecords;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The console commands {@code ban}, {@code unban} and {@code bans}. */
final class BanCommands {
    private static final Pattern DURATION = Pattern.compile("([0-9]{1,9})([smhd]?)");
    private static final Map<String, Long> SECONDS_BY_UNIT =
            Map.of("", 1L, "s", 1L, "m", 60L, "h", 3600L, "d", 86_400L);

    private final ConsoleWorldClient worldClient;

    BanCommands(ConsoleWorldClient worldClient) {
        this.worldClient = worldClient;
    }

    CompletableFuture<ConsoleReport> ban(ConsoleArguments line) {
        var name = PlayerName.next(line);
        long seconds = nextSeconds(line);
        String reason = line.rest();
        if (!UserText.fits(reason, SavedBan.MAX_REASON_CHARACTERS)) {
            throw line.usageError("REASON is over the limit of " + SavedBan.MAX_REASON_CHARACTERS + " characters.");
        }
        return worldClient
                .readPlayers(records -> accountsToBan(name, records))
                .thenCompose(accounts -> worldClient
                        .executeAll(accounts.stream()
                                .<Command>map(account -> new BanCommand(account, seconds, reason, false))
                                .toList())
                        .thenApply(done -> report(
                                "Banned " + describe(accounts)
                                        + (seconds == 0 ? " for good." : " for " + seconds + " s."),
                                accounts)));
    }

    /** A name that nobody has yet is banned both as a token's subject and as a guest's name, unless it has a prefix. */
    private static List<Account> accountsToBan(PlayerName name, PlayerRecords records) {
        var player = name.find(records);
        var accounts = player == null ? name.normalizedAccounts() : List.of(GuestNames.normalize(player.account()));
        if (accounts.isEmpty()) {
            throw name.notFound();
        }
        return accounts;
    }

    /**
     * Reads the duration, or returns 0 if there is none. Any word that starts like a number must be a duration, so that a
     * mistyped one does not become the reason of a permanent ban.
     */
    private static long nextSeconds(ConsoleArguments line) {
        if (!line.startsWithNumber()) {
            return 0;
        }
        String word = line.nextWord("DURATION");
        var duration = DURATION.matcher(word);
        if (!duration.matches()) {
            throw line.usageError(NameSuggester.quote(word) + " is not a duration such as 90s, 30m, 12h or 7d.");
        }
        long count = Long.parseLong(duration.group(1));
        if (count == 0) {
            throw line.usageError("DURATION must be above 0. To ban for good, leave it out.");
        }
        return count * requireNonNull(SECONDS_BY_UNIT.get(duration.group(2)));
    }

    CompletableFuture<ConsoleReport> unban(ConsoleArguments line) {
        var name = PlayerName.last(line);
        return worldClient
                .readPlayers(records -> accountsToUnban(name, records))
                .thenCompose(accounts -> worldClient
                        .executeAll(
                                accounts.stream().<Command>map(BanCommand::lift).toList())
                        .thenApply(done -> report("Lifted the ban of " + describe(accounts) + ".", accounts)));
    }

    private static List<Account> accountsToUnban(PlayerName name, PlayerRecords records) {
        var banned = name.normalizedAccounts().stream()
                .filter(account -> records.ban(account).isPresent())
                .toList();
        if (!banned.isEmpty()) {
            return banned;
        }
        var player = name.find(records);
        var ban = player == null ? Optional.<SavedBan>empty() : records.ban(GuestNames.normalize(player.account()));
        return List.of(ban.orElseThrow(() -> ConsoleWorldClient.badRequest(name + " is not banned."))
                .account());
    }

    CompletableFuture<ConsoleReport> bans(ConsoleArguments line) {
        String prefix = line.rest();
        return worldClient.readPlayers(records -> {
            long now = System.currentTimeMillis();
            var rows = new ArrayList<ConsoleReport>();
            var total = new AtomicLong();
            records.forEachBan(ban -> {
                boolean listed = ban.isActiveAt(now) && ban.account().subject().startsWith(prefix);
                if (listed && total.incrementAndGet() <= ConsoleReport.MAX_ROWS) {
                    rows.add(rowOf(ban));
                }
            });
            return new ConsoleReport().table("bans", rows.stream(), total.get());
        });
    }

    static ConsoleReport rowOf(SavedBan ban) {
        return rowOf(ban.account())
                .put("since", timeOf(ban.startMillis()))
                .put("until", ban.endMillis() == SavedBan.PERMANENT ? null : timeOf(ban.endMillis()))
                .put("reason", ban.reason());
    }

    private static ConsoleReport rowOf(Account account) {
        return new ConsoleReport().put("subject", account.subject()).put("guest", account.guest());
    }

    private static String timeOf(long millis) {
        return Instant.ofEpochSecond(millis / 1000).toString();
    }

    private static String describe(List<Account> accounts) {
        return accounts.stream().map(PlayerName::describe).collect(Collectors.joining(" and "));
    }

    private static ConsoleReport report(String message, List<Account> accounts) {
        return ConsoleReport.ofMessage(message)
                .put(
                        "accounts",
                        accounts.stream()
                                .map(account -> rowOf(account).toData())
                                .toList());
    }
}
