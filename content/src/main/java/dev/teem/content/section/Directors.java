package dev.teem.content.section;

import dev.teem.content.DirectorDefinition;
import dev.teem.content.Distance;
import dev.teem.content.Range;
import dev.teem.content.format.Fields;
import dev.teem.content.format.Form;
import dev.teem.content.format.Interval;
import dev.teem.content.format.Key;
import dev.teem.content.format.Numbers;

/** Reads the {@code directors} section of the content YAML. A director sends paced waves of creatures at players. */
final class Directors {
    private static final Distance USUAL_DISTANCE = new Distance(24, 64);

    private static final Key<String> SPACE = Key.required("space", Spaces.NAME, "The space whose players it paces.");
    private static final Key<Integer> MAX_ALIVE =
            Key.required("max_alive", Numbers.COUNT, "The most creatures alive for one group of players.");
    private static final Key<Range> WAVE = Key.withDefault(
            "wave", Numbers.range(Numbers.whole(0, 100_000)), "{min: 10, max: 30}", "The creatures of one wave.");
    private static final Key<Range> WAVE_EVERY = Key.withDefault(
            "wave_every",
            Numbers.range(Numbers.time(1)),
            "{min: 90s, max: 180s}",
            "The time between waves while building up.");
    private static final Key<Interval> DISTANCE =
            Key.withDefault("distance", Spawners.BAND, "{}", "Blocks from players; default from 24 to 64.");
    private static final Key<Double> PEAK =
            Key.withDefault("peak", Numbers.SHARE, "0.9", "The intensity that ends the build-up.");
    private static final Key<Range> SUSTAIN = Key.withDefault(
            "sustain", Numbers.range(Numbers.time(0)), "{min: 3s, max: 5s}", "How long the peak is held.");
    private static final Key<Range> RELAX = Key.withDefault(
            "relax", Numbers.range(Numbers.time(0)), "{min: 30s, max: 45s}", "The calm before the next build-up.");
    private static final Key<Integer> DRAIN =
            Key.withDefault("drain", Numbers.time(1), "30s", "How long full intensity takes to drain out of combat.");

    static final Section<DirectorDefinition> SECTION = new Section<>(
            "directors",
            "director",
            DirectorDefinition.class,
            new Form<>(
                    Directors::director,
                    SPACE,
                    Rules.LIST,
                    MAX_ALIVE,
                    WAVE,
                    WAVE_EVERY,
                    DISTANCE,
                    PEAK,
                    SUSTAIN,
                    RELAX,
                    DRAIN),
            "Waves of encounters, paced by how hard pressed the players are.");

    private Directors() {}

    private static DirectorDefinition director(Fields fields) {
        Distance distance = Spawners.band(fields, DISTANCE, USUAL_DISTANCE);
        return new DirectorDefinition(
                fields.name(),
                fields.get(SPACE),
                fields.get(Rules.LIST),
                fields.get(MAX_ALIVE),
                fields.get(WAVE),
                fields.get(WAVE_EVERY),
                distance,
                fields.get(PEAK),
                fields.get(SUSTAIN),
                fields.get(RELAX),
                fields.get(DRAIN));
    }
}
