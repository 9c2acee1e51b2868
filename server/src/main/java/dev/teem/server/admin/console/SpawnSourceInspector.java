package dev.teem.server.admin.console;

import dev.teem.server.admin.metrics.EnumLabels;
import dev.teem.server.core.base.Trace;
import dev.teem.server.core.population.cap.SpawnSource;
import dev.teem.server.core.population.director.Director;
import dev.teem.server.core.population.director.PacingCycle;
import dev.teem.server.core.population.spawner.Spawner;
import dev.teem.server.core.space.Space;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Explains a spawn source (a spawner, which keeps an area filled, or a director, which sends waves at players) for the
 * console's {@code why} and {@code trace} commands.
 */
record SpawnSourceInspector(Space space, SpawnSource source) implements Inspector {
    @Override
    public String kind() {
        return source instanceof Spawner ? "spawner" : "director";
    }

    @Override
    public String why() {
        if (source instanceof Spawner spawner) {
            return space.view().describeState(spawner);
        }
        return describeDirector((Director) source) + " (" + source.alive() + " alive, " + source.queued()
                + " queued; max_alive " + source.maxAlive() + " for each cycle)";
    }

    private static String describeDirector(Director director) {
        if (director.cycles().isEmpty()) {
            return "asleep: no player in its space has subscribed";
        }
        var states = new TreeMap<String, Integer>();
        director.cycles().forEach(cycle -> states.merge(stateOf(director, cycle), 1, Integer::sum));
        return states.entrySet().stream()
                .map(state -> state.getKey()
                        + (director.cycles().size() > 1 ? " in " + state.getValue() + " of its cycles" : ""))
                .collect(Collectors.joining("; "));
    }

    private static String stateOf(Director director, PacingCycle cycle) {
        return switch (cycle.phase()) {
            case BUILD_UP ->
                director.countOf(cycle) >= director.maxAlive()
                        ? "build_up: at its cap, max_alive"
                        : "build_up: "
                                + Objects.requireNonNullElse(director.spawnLog().describeEmptyTurns(), "sending waves");
            case SUSTAIN -> "sustain: intensity has reached its peak";
            case FADE -> "fade: no waves until intensity is back under its peak";
            case RELAX -> "relax: no waves until the rest is over";
        };
    }

    @Override
    public void addDetails(ConsoleReport report) {
        var rejections = new LinkedHashMap<String, Long>();
        var inWords = new StringJoiner(", ");
        source.spawnLog().rejections().forEach((reason, count) -> {
            inWords.add(count + " " + reason);
            String name = EnumLabels.of(reason.rejection());
            rejections.put(reason.detail().isEmpty() ? name : name + " (" + reason.detail() + ")", count);
        });
        report.put("space", space.name())
                .put("spawns_by_rule", new TreeMap<>(source.spawnLog().spawnsByRule()))
                .put("rejections", new ConsoleReport.Described(rejections, inWords.toString()));
    }

    @Override
    public List<Trace.Entry> decisions() {
        return source.spawnLog().trace().entries();
    }
}
