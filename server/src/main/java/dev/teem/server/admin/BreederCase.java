package dev.teem.server.admin;

import dev.teem.server.core.base.Trace;
import dev.teem.server.core.population.Breeder;
import dev.teem.server.core.population.Cycle;
import dev.teem.server.core.population.Director;
import dev.teem.server.core.population.Spawner;
import dev.teem.server.core.space.Space;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Explains a spawn source (a spawner or a director) for the console's {@code why} and {@code trace} commands. */
record BreederCase(Space space, Breeder breeder) implements Case {
    @Override
    public String kind() {
        return breeder instanceof Spawner ? "spawner" : "director";
    }

    @Override
    public String why() {
        if (breeder instanceof Spawner spawner) {
            return space.parts().population().spawners().why(spawner);
        }
        return verdictOn((Director) breeder) + " (" + breeder.alive() + " alive, " + breeder.queued()
                + " queued; max_alive " + breeder.maxAlive() + " for each cycle)";
    }

    private static String verdictOn(Director director) {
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

    private static String stateOf(Director director, Cycle cycle) {
        return switch (cycle.phase()) {
            case BUILD_UP ->
                director.countOf(cycle) >= director.maxAlive()
                        ? "build_up: at its cap, max_alive"
                        : "build_up: "
                                + Objects.requireNonNullElse(director.ledger().whyFruitless(), "sending waves");
            case SUSTAIN -> "sustain: intensity has reached its peak";
            case FADE -> "fade: no waves until intensity is back under its peak";
            case RELAX -> "relax: no waves until the rest is over";
        };
    }

    @Override
    public void addDetails(Report report) {
        var rejections = new LinkedHashMap<String, Long>();
        breeder.ledger().rejections().forEach((reason, count) -> {
            String name = Words.of(reason.rejection());
            rejections.put(reason.detail().isEmpty() ? name : name + " (" + reason.detail() + ")", count);
        });
        report.put("space", space.name())
                .put("spawns_by_rule", new TreeMap<>(breeder.ledger().spawnsByRule()))
                .put("rejections", rejections);
    }

    @Override
    public List<Trace.Entry> decisions() {
        return breeder.ledger().trace().entries();
    }
}
