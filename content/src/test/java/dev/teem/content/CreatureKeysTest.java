package dev.teem.content;

import static dev.teem.content.ContentFixtures.errorsWith;
import static dev.teem.content.ContentFixtures.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.content.condition.CellFactCache;
import dev.teem.content.condition.ConditionContext;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the keys that describe creatures: factions, effects, goals, loot, variants and ways of moving. */
class CreatureKeysTest {
    /** A creature that stands alone in the open, by day. */
    private record Creature(double healthShare, boolean isInCombat) implements ConditionContext {
        @Override
        public Cell cell() {
            return Cell.ORIGIN;
        }

        @Override
        public Block blockAt(Cell cell) {
            return Block.AIR;
        }

        @Override
        public String biomeAt(Cell cell) {
            return "marsh";
        }

        @Override
        public int lightAt(Cell cell) {
            return 15;
        }

        @Override
        public boolean isUnderSky(Cell cell) {
            return true;
        }

        @Override
        public boolean isFlagOn(String flag) {
            return false;
        }

        @Override
        public boolean isInZone(String zone) {
            return false;
        }

        @Override
        public boolean isNight() {
            return false;
        }

        @Override
        public double playerDistance() {
            return Double.POSITIVE_INFINITY;
        }

        @Override
        public int countCreatures(double within, Predicate<Archetype> counts) {
            return 0;
        }
    }

    @Test
    void hostilityWorksOneWayAndFriendshipBoth() throws Exception {
        Content content = with("factions: {deer: {}, wolves: {hostile: [deer, players]}, town: {friendly: players}}");
        Faction deer = content.factions().get("deer");
        Faction wolves = content.factions().get("wolves");
        Faction players = content.playersFaction();
        Faction none = content.archetypes().get("boar").faction();

        assertThat(content.factions().values()).filteredOn(wolves::hasEnemy).containsExactly(deer, players);
        assertThat(content.factions().values()).noneMatch(deer::hasEnemy);
        assertThat(content.factions().values()).filteredOn(deer::hasPredator).containsExactly(wolves);
        assertThat(deer.predators()).containsExactly("wolves");
        assertThat(content.factions().values())
                .filteredOn(players::hasFriend)
                .extracting(Faction::name)
                .containsExactly("players", "town");
        assertThat(content.factions().values()).filteredOn(none::hasEnemy).containsExactly(players);
        assertThat(none.hasFriend(none)).isFalse();
    }

    @Test
    void aGoalHasItsParametersOrTheirDefaults() throws Exception {
        Archetype guard = with("""
                world: {tick_rate: 10}
                behaviors:
                  watch: [{do: chase, pace: fast, loud: no}, {do: march, route: [[0, 0, 0], [5, 0, -2]]}]
                archetypes: {guard: {behavior: watch}}
                """).archetypes().get("guard");
        GoalDefinition chase = guard.goals().goals().get(0);
        GoalDefinition march = guard.goals().goals().get(1);

        assertThat(guard.behavior()).isEqualTo("watch");
        assertThat(chase.get(ContentFixtures.PACE)).isEqualTo(ContentFixtures.Pace.FAST);
        assertThat(chase.get(ContentFixtures.LOUD)).isFalse();
        assertThat(chase.get(ContentFixtures.GAP)).isEqualTo(2.5);
        assertThat(march.get(ContentFixtures.ROUTE)).containsExactly(Cell.ORIGIN, new Cell(5, 0, -2));
        assertThat(march.get(ContentFixtures.PAUSE)).isEqualTo(20);
        assertThat(guard.tamedGoals().goals())
                .extracting(goal -> goal.type().name())
                .containsExactly("chase");
        assertThatThrownBy(() -> chase.get(ContentFixtures.PAUSE)).hasMessage("goal chase has no parameter pause");
    }

    @Test
    void aGoalsConditionTestsTheCreatureAndItsCell() throws Exception {
        var when = with("behaviors: {a: [{do: stand, when: {health: {max: 0.25}, not: {in_combat: no}, time: day}}]}")
                .behaviors()
                .get("a")
                .goals()
                .get(0)
                .when();

        assertThat(when.firstFailure(new CellFactCache(new Creature(0.25, true))))
                .isNull();
        assertThat(when.firstFailure(new CellFactCache(new Creature(0.3, true))))
                .isEqualTo("health");
        assertThat(when.firstFailure(new CellFactCache(new Creature(0.1, false))))
                .isEqualTo("not in_combat");
    }

    @Test
    void anArchetypeFightsAndMovesAsWritten() throws Exception {
        Content content = with("""
                blocks: {fire: {solid: false}}
                factions: {crows: {}}
                effects: {chill: {lasts: 4s, damage: -2, multiply: {speed: 0.5}, add: {armor: -1}}}
                archetypes:
                  crow: {faction: crows, assist: 16, reach: 9, attack_cooldown: 1.5s, on_hit: chill, loot_lock: 30s,
                         evades: false, drops: [{item: quill}], moves: fly, altitude: {min: 4, max: 9}, avoid: fire}
                """);
        Archetype crow = content.archetypes().get("crow");

        var chill = new Effect("chill", 80, 20, -2, new Effect.Amounts(0, 0, -1), new Effect.Amounts(0.5, 1, 1));
        assertThat(crow.combat())
                .isEqualTo(new CombatSettings(content.factions().get("crows"), 16, 9, 30, chill, 600, false));
        assertThat(crow.movement())
                .isEqualTo(new MovementSettings(MovementSettings.Mode.FLY, new Range(4, 9), false, Set.of("fire")));
        assertThat(content.blocks().values())
                .filteredOn(crow.movement()::avoids)
                .extracting(Block::name)
                .containsExactly("fire");
    }

    @Test
    void aVariantNeedsItsChanceAndInheritsWhatItLeavesOut() throws Exception {
        Archetype wolf = with("""
                archetypes:
                  wolf:
                    armor: 2
                    attributes: {level: 5}
                    drops: [{item: pelt}]
                    variants: [{name: alpha, chance: 0.1, health: 40, drops: []}, {name: gray, attributes: {coat: gray}}]
                """).archetypes().get("wolf");
        var facts = new CellFactCache(new Creature(1, false));

        assertThat(wolf.variantFor(facts, chance -> chance == 0.1).name()).isEqualTo("alpha");
        assertThat(wolf.variantFor(facts, chance -> false).name()).isEqualTo("gray");
        assertThat(wolf.traitsOf("alpha"))
                .isEqualTo(
                        new VariantTraits(40, 1, 2, 2, List.of(), wolf.traits().attributes()));
        assertThat(wolf.traitsOf("gray").attributes()).isEqualTo(Map.of("coat", "gray"));
        assertThat(wolf.traitsOf("gray").drops()).hasSize(1);
        assertThat(wolf.traitsOf("removed").attributes()).isEqualTo(Map.of("level", "5"));
    }

    @Test
    void oneOfDrawsByWeight() throws Exception {
        LootEntry drop =
                with("archetypes: {a: {drops: [{one_of: [{item: pelt, weight: 9}, {item: fang}, {item: x, weight: 0}]}]}}")
                        .archetypes()
                        .get("a")
                        .traits()
                        .drops()
                        .get(0);

        assertThat(IntStream.range(0, 100)
                        .mapToObj(i -> drop.draw(() -> i / 100.0).item())
                        .collect(Collectors.groupingBy(item -> item, Collectors.counting())))
                .isEqualTo(Map.of("pelt", 90L, "fang", 10L));
    }

    @Test
    void aCrowdShortensTheRespawnDelayDownToTheFloor() throws Exception {
        var scaling =
                with("spawners: {a: {shape: {around_players: {}}, rules: boars, max_alive: 1, crowd_scaling: {players: 4, floor: 0.25}}}")
                        .spawners()
                        .get("a")
                        .crowdScaling();

        assertThat(IntStream.of(0, 4, 8, 100).mapToObj(scaling::factorFor)).containsExactly(1.0, 1.0, 0.5, 0.25);
    }

    @Test
    void swimmableAndWalkableLeaveTheTerrainsFingerprintAlone() throws Exception {
        String world = "spaces: {a: {terrain: {hills: {ground: sand, water: {block: water, level: 60}}}}}\n";
        Content before = with(world + "blocks: {sand: {}, water: {solid: no, liquid: yes}}");
        Content after = with(world + "blocks: {sand: {walkable: no}, water: {solid: no, liquid: yes, swimmable: yes}}");

        assertThat(after.block("water").swimmable()).isTrue();
        assertThat(after.block("sand").walkable()).isFalse();
        assertThat(after.spaces().get("a").terrain().fingerprint())
                .isEqualTo(before.spaces().get("a").terrain().fingerprint());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            behaviors: {a: [{do: chace}]} | 1:22: unknown goal 'chace'; did you mean 'chase'?
            behaviors: {a: [{do: chase, gab: 1}]} | 1:29: unknown key 'gab'; did you mean 'gap'?
            behaviors: {a: [{do: chase, pace: fest}]} | 1:35: unknown pace 'fest'; did you mean 'fast'?
            behaviors: {a: [{gap: 1}]} | 1:17: a goal needs 'do'
            behaviors: {a: [chase]} | 1:17: 'a' must be a list of goals
            behaviors: {a: []} | 1:16: 'a' must list at least one goal
            behaviors: {a: [{do: march}]} | 1:17: 'march' needs 'route'
            behaviors: {a: [{do: march, route: []}]} | 1:36: 'route' must list at least one cell
            behaviors: {a: [{do: stand}, {do: chase}]} | 1:30: the goal 'chase' can never run: 'stand' above it
            behaviors: {a: [{do: chase}, {do: chase, when: {sky: no}}]} | 1:30: the goal 'chase' can never run
            behaviors: {a: [{do: stand, when: {sky: no}}, {do: stand, when: {sky: yes}}, {do: chase}]} | 1:78: the goal 'chase' can never run
            behaviors: {a: [{do: chase, when: {in_combat: yes, not: {in_combat: yes}}}]} | 1:35: these conditions contradict themselves
            behaviors: {a: [{do: chase, when: {health: 0}}]} | 1:35: these conditions contradict themselves
            behaviors: {hunt: [{do: stand}]} | 1:13: the behavior 'hunt' is built in
            factions: {players: {}} | 1:12: the faction 'players' is built in
            factions: {a: {hostile: [player]}} | 1:26: unknown faction 'player'; did you mean 'players'?
            factions: {a: {hostile: [b]}, b: {friendly: [a]}} | 1:25: 'a' is both hostile and friendly to 'b'
            factions: {a: {hostile: [a]}} | 1:25: 'a' cannot be hostile to itself
            effects: {a: {}} | 1:11: 'a' needs 'lasts'
            effects: {a: {lasts: 1s, every: 2}} | 1:33: 'every' does nothing
            blocks: {a: {swimmable: yes}} | 1:25: a swimmable block needs 'liquid: true'
            blocks: {a: {liquid: yes, swimmable: yes}} | 1:38: a swimmable block needs 'solid: false'
            archetypes: {a: {on_hit: burn}} | 1:26: unknown effect 'burn'
            archetypes: {a: {faction: plyers}} | 1:27: unknown faction 'plyers'; did you mean 'players'?
            archetypes: {a: {avoid: [ston]}} | 1:26: unknown block 'ston'; did you mean 'stone'?
            archetypes: {a: {avoid: [air]}} | 1:25: only a creature with 'moves: swim' can avoid air
            archetypes: {a: {moves: swim}} | 1:25: 'a' has nothing to swim in
            {blocks: {w: {solid: no, liquid: yes, swimmable: yes}}, archetypes: {a: {moves: swim, avoid: w}}} | 1:94: 'a' has nothing to swim in: it avoids
            {blocks: {w: {solid: n, liquid: yes, swimmable: yes}}, archetypes: {a: {moves: swim}}} | 1:22: 'solid' must be true or false
            archetypes: {a: {altitude: 5}} | 1:28: 'altitude' does nothing
            archetypes: {a: {moves: fly, climbs: yes}} | 1:38: 'climbs' does nothing
            archetypes: {a: {assist: 5}} | 1:26: 'assist' does nothing
            archetypes: {a: {loot_lock: 5s}} | 1:29: 'loot_lock' does nothing
            archetypes: {a: {attributes: {b: ''}}} | 1:34: the attribute 'b' is empty
            archetypes: {a: {drops: [{count: 2}]}} | 1:26: 'drops' needs 'item' or 'one_of'
            archetypes: {a: {drops: [{item: b, one_of: [{item: c}]}]}} | 1:44: 'item' and 'one_of' exclude each other
            archetypes: {a: {drops: [{count: 2, one_of: [{item: c}]}]}} | 1:34: 'count' does nothing
            archetypes: {a: {drops: [{one_of: [{item: c, weight: 0}]}]}} | 1:35: the weights of these items are all zero
            archetypes: {a: {variants: [{name: b}, {name: b, health: 3}]}} | 1:47: two variants are named 'b'
            archetypes: {a: {variants: [{name: b, conditions: {health: 1}}]}} | 1:52: 'health' is only for a goal's 'when'
            rules: {a: {archetype: boar, conditions: {not: {in_combat: yes}}}} | 1:49: 'in_combat' is only for a goal's 'when'
            world: {players: {lag_allowance: 11s}} | 1:34: 'lag_allowance' must be at most 10s
            """)
    void aMistakeIsReportedOnceAtItsPlace(String yaml, String error) {
        assertThat(errorsWith(yaml)).singleElement().asString().startsWith("more.yaml:" + error);
    }

    @Test
    void goalsThatCanRunAndResidentsWithTheirOwnBehaviorAreAccepted() {
        assertThat(errorsWith("""
                behaviors:
                  a: [{do: stand, when: {health: {max: 0.5}}}, {do: chase}, {do: chase, gap: 9}, {do: lodge}, {do: stand}]
                archetypes: {clerk: {behavior: a}}
                buildings: {inn: {space: glade, door: [0, 64, 0], residents: {archetype: clerk}}}
                """)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            factions: {%s}                             | f#: {},                       | 1024  | more than 1024 factions
            effects: {%s}                              | e#: {lasts: 1},               | 16384 | more than 16384 effects
            behaviors: {%s}                            | b#: [{do: stand}],            | 16384 | more than 16384 behaviors
            behaviors: {a: [%s]}                       | {do: chase, gap: 1.#1},       | 64    | limit of 64 goals
            behaviors: {a: [{do: march, route: [%s]}]} | [#, 0, 0],                    | 1024  | limit of 1024 cells
            archetypes: {a: {drops: [{one_of: [%s]}]}} | {item: i#},                   | 4096  | limit of 4096 items
            archetypes: {a: {attributes: {ab: %s}}}    | \u00e9                        | 2047  | at most 4 KiB
            """)
    void aLimitIsReachedButNotPassed(String frame, String item, int limit, String error) {
        assertThat(errorsWith(frame.formatted(numbered(item, limit)))).isEmpty();
        assertThat(errorsWith(frame.formatted(numbered(item, limit + 1))))
                .singleElement()
                .asString()
                .contains(error);
    }

    private static String numbered(String item, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> item.replace("#", "" + i))
                .collect(Collectors.joining());
    }
}
