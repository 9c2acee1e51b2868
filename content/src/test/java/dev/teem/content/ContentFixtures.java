package dev.teem.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Helpers for the content tests: a shared reader, and a small valid world to which a test adds its own YAML. */
final class ContentFixtures {
    enum Pace {
        SLOW,
        FAST
    }

    static final GoalParameter<Pace> PACE = GoalParameter.choice("pace", Pace.SLOW, "A choice.");
    static final GoalParameter<Double> GAP = GoalParameter.number("gap", 0, 10, 2.5, "A number.");
    static final GoalParameter<Boolean> LOUD = GoalParameter.flag("loud", true, "A flag.");
    static final GoalParameter<Integer> PAUSE = GoalParameter.time("pause", 0, "2s", "A time.");
    static final GoalParameter<List<Cell>> ROUTE = GoalParameter.route("route", "A route.");

    /** Goals that differ from the server's, since content must know none by name. */
    static final GoalCatalog GOALS = new GoalCatalog(
            List.of(
                    GoalType.of("chase", "Chases.", PACE, GAP, LOUD),
                            GoalType.of("march", "Marches.", ROUTE, PAUSE).asAlwaysActive(),
                    GoalType.of("stand", "Stands.").asAlwaysActive(),
                            GoalType.of("lodge", "Goes home.").asForResidents()),
            Map.of(
                    "wander",
                    "[{do: march, route: [[0, 0, 0]]}]",
                    "fetch",
                    "[{do: chase}]",
                    "commute",
                    "[{do: lodge}, {do: stand}]",
                    "still",
                    "[{do: stand}]",
                    "flee",
                    "[{do: chase, pace: fast}]",
                    "hunt",
                    "[{do: chase}, {do: stand}]"));

    static final ContentReader READER = new ContentReader(GOALS);

    static final String BASE = """
            blocks: {grass: {}, stone: {}}
            spaces:
              glade: {terrain: {flat: {ground: grass, biome: marsh}}}
              mold: {template: true}
            categories: {animal: {}}
            archetypes: {boar: {category: animal}}
            rules: {boars: {archetype: boar}}
            """;

    private ContentFixtures() {}

    /** Returns the files of the base world, plus {@code more.yaml} with the given text. */
    static Map<String, byte[]> files(String more) {
        return new HashMap<>(Map.of("base.yaml", BASE.getBytes(UTF_8), "more.yaml", more.getBytes(UTF_8)));
    }

    static Content with(String more) throws ContentException {
        return READER.read(files(more));
    }

    static List<String> errorsWith(String more) {
        return errorsIn(files(more));
    }

    static List<String> errorsIn(Map<String, byte[]> files) {
        try {
            READER.read(files);
            return List.of();
        } catch (ContentException e) {
            return e.errors().stream().map(ContentError::toString).toList();
        }
    }
}
