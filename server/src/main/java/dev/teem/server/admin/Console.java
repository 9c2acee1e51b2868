package dev.teem.server.admin;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.teem.content.Spelling;
import dev.teem.server.auth.Identity;
import dev.teem.server.auth.Names;
import dev.teem.server.auth.Role;
import dev.teem.server.core.base.Refusal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The operator's text console, served at {@code POST /console} on the admin port. One table, built in the constructor,
 * defines the commands, the role that each requires and what {@code help} shows.
 */
final class Console {
    private static final Logger log = LoggerFactory.getLogger(Console.class);

    /**
     * Parses a command's arguments and starts its work. It refuses by throwing {@link Desk.Declined}, or by failing the
     * future with it.
     */
    private interface Action {
        CompletableFuture<Report> run(Line line);
    }

    private record Entry(String usage, boolean changes, String summary, Action action) {}

    /** These commands have no timeout, because they take as long as their file I/O does. */
    private static final Set<String> UNTIMED = Set.of("reload", "backup");

    private final Duration patience;
    private final Map<String, Entry> commands = new LinkedHashMap<>();

    /** A command that the tick has not answered within the timeout gets status 503, but is not cancelled. */
    Console(Desk desk, Metrics metrics, Duration patience) {
        this.patience = patience;
        var clerk = new Clerk(desk);
        var overview = new Overview(clerk, metrics);
        var listings = new Listings(clerk);
        var inquiries = new Inquiries(clerk);
        var acts = new Interventions(clerk);
        reads("help [COMMAND]", "These commands", this::help);
        reads("status", "The world's counts and its recent tick time", overview::status);
        reads("time", "The tick and the time of day", overview::time);
        reads("population [SPACE]", "Counts against each cap, the queue and this tick's rays", overview::population);
        reads("ring", "The spawn ring and its last searches", overview::ring);
        reads("players", "Who is online, and where", listings::players);
        reads("spawners [SPACE]", "The spawners, with their counts", listings::spawners);
        reads("directors [SPACE]", "The directors, with their cycles", listings::directors);
        reads("buildings [SPACE]", "The buildings, and how many are inside", listings::buildings);
        reads("reservations [ID]", "The claims held, by all or by one holder", listings::reservations);
        reads("why [KIND] KEY|ID", "One line on what something is doing, or why it is not", inquiries::why);
        reads(
                "trace [KIND] KEY|ID",
                "The newest decisions of a spawner, director, building or creature",
                inquiries::trace);
        changes("spawner KEY enable|disable|fill|clear|delete", "Tends a spawner", acts::spawner);
        changes("switch ambient_spawning on|off", "Allows or stops all ambient spawns", acts::flip);
        changes("spawn ARCHETYPE [SPACE] X Y Z", "Places a creature", acts::spawn);
        changes("kill ID", "Kills a creature or a player, whatever its armor", acts::kill);
        changes("kick ID|NAME", "Disconnects a player", acts::kick);
        changes("reload", "Applies the content's files, whole or not at all", acts::reload);
        changes("save", "Answers once this tick is on disk", acts::save);
        changes("backup [DIR]", "Takes a verified backup, on the server's disk", acts::backup);
    }

    private void reads(String usage, String summary, Action action) {
        commands.put(usage.split(" ", -1)[0], new Entry(usage, false, summary, action));
    }

    private void changes(String usage, String summary, Action action) {
        commands.put(usage.split(" ", -1)[0], new Entry(usage, true, summary, action));
    }

    CompletableFuture<Response> answer(Request request, Identity caller) {
        String text = request.body().strip();
        if (text.lines().count() != 1) {
            throw Clerk.wrong("The body must be one command, on one line. `help` lists them.");
        }
        String[] parts = text.split("\\s+", 2);
        var entry = entryOf(parts[0]);
        if (entry.changes() && !caller.role().mayAdminister()) {
            return completedFuture(request.failure(403, "`" + parts[0] + "` needs the role admin."));
        }
        var outcome = entry.action().run(new Line(parts.length > 1 ? parts[1] : "", entry.usage()));
        if (entry.changes()) {
            outcome = outcome.whenComplete((report, fault) -> audit(caller, text, report, fault));
        }
        return (UNTIMED.contains(parts[0]) ? outcome : inTime(outcome))
                .thenApplyAsync(report -> respond(request, report), request.workers());
    }

    /** Logs a command when it ends, even if its caller has stopped waiting, unless it is known to have changed nothing. */
    private static void audit(Identity caller, String command, @Nullable Report report, @Nullable Throwable fault) {
        var cause = fault instanceof CompletionException ? fault.getCause() : fault;
        if (report != null && !report.isFailure()) {
            log.info("{} gave the command {}", caller, Names.quoted(command));
        } else if (cause != null && !isRefusal(cause)) {
            log.warn(
                    "{} gave the command {}, which may have taken effect: {}",
                    caller,
                    Names.quoted(command),
                    cause.getMessage());
        }
    }

    /**
     * Returns whether a failure means that nothing was changed. {@code UNAVAILABLE} does not count, because it is also
     * reported for a change that was made but could not be saved.
     */
    private static boolean isRefusal(Throwable fault) {
        return fault instanceof Desk.Declined declined && declined.refusal().code() != Refusal.Code.UNAVAILABLE;
    }

    private CompletableFuture<Report> inTime(CompletableFuture<Report> outcome) {
        var late = Refusal.unavailable(
                "The world did not answer in " + patience.toSeconds() + " s. A change may yet be made.");
        return outcome.copy()
                .orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS)
                .exceptionallyCompose(fault -> CompletableFuture.failedFuture(
                        fault instanceof TimeoutException ? new Desk.Declined(late) : fault));
    }

    private static Response respond(Request request, Report report) {
        int status = report.isFailure() ? 400 : 200;
        return request.wantsJson() ? Response.json(status, report.toData()) : Response.text(status, Layout.of(report));
    }

    private Entry entryOf(String name) {
        var entry = commands.get(name);
        if (entry == null) {
            throw Clerk.wrong(
                    Spelling.unknownSentence("command", name, commands.keySet()) + " `help` lists the commands.");
        }
        return entry;
    }

    private CompletableFuture<Report> help(Line line) {
        String name = line.optionalLast("COMMAND");
        var rows = (name.isEmpty() ? commands.values().stream() : Stream.of(entryOf(name)))
                .map(entry -> new Report()
                        .put("usage", entry.usage())
                        .put("role", (entry.changes() ? Role.ADMIN : Role.OBSERVER).label())
                        .put("summary", entry.summary()));
        return completedFuture(new Report().table("commands", rows.toList()));
    }
}
