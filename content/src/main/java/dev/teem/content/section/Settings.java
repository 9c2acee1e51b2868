package dev.teem.content.section;

import dev.teem.content.Archetype;
import dev.teem.content.Budgets;
import dev.teem.content.Cell;
import dev.teem.content.PlayerSettings;
import dev.teem.content.SpaceDefinition;
import dev.teem.content.WorldSettings;
import dev.teem.content.format.Abandoned;
import dev.teem.content.format.Fields;
import dev.teem.content.format.Form;
import dev.teem.content.format.Key;
import dev.teem.content.format.Node;
import dev.teem.content.format.Numbers;
import dev.teem.content.format.Types;
import dev.teem.content.format.Value;
import java.util.Collection;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Reads the {@code world} section of the content YAML, which holds the settings that apply to every space. */
final class Settings {
    private static final int DEFAULT_TICK_RATE = 20;

    private static final Key<Double> SPEED =
            Key.withDefault("speed", Archetypes.BLOCKS_A_SECOND, "8", "Blocks a second.");
    private static final Key<Boolean> FLY = Key.withDefault("fly", Types.FLAG, "false", "Whether players may fly.");
    private static final Key<Integer> HEALTH = Key.withDefault("health", Numbers.POSITIVE, "20", "Full health.");
    private static final Key<Integer> DAMAGE = Key.withDefault("damage", Numbers.COUNT, "4", "Of one attack.");
    private static final Key<Double> REACH =
            Key.withDefault("reach", Archetypes.REACH, "4", "How far a player can act, in blocks.");
    private static final Key<Integer> COOLDOWN =
            Key.withDefault("attack_cooldown", Numbers.time(0), "0.5s", "The time between attacks.");
    private static final Key<Boolean> BUILD =
            Key.withDefault("build", Types.FLAG, "false", "Whether players may edit blocks.");
    private static final Key<Boolean> PVP =
            Key.withDefault("pvp", Types.FLAG, "false", "Whether players may hurt each other.");
    private static final Key<Archetype> PET =
            Key.optional("pet", Archetypes.REFERENCE, "The archetype of a pet given on the first join.");
    private static final Key<Integer> MAX_PETS =
            Key.withDefault("max_pets", Numbers.POSITIVE, "256", "A player with this many pets can get no more.");

    private static final Key<Integer> RAYS =
            Key.optional("rays", Numbers.COUNT, "Sight rays; default " + Budgets.DEFAULT.rays() + ".");
    private static final Key<Integer> CELLS =
            Key.optional("cells", Numbers.COUNT, "Cells that spawners try; default " + Budgets.DEFAULT.cells() + ".");
    private static final Key<Integer> PATH_NODES = Key.optional(
            "path_nodes", Numbers.COUNT, "Steps of path searches; default " + Budgets.DEFAULT.pathNodes() + ".");
    private static final Key<Integer> RING_CELLS = Key.optional(
            "ring_cells",
            Numbers.POSITIVE,
            "Steps of homeworld searches; default " + Budgets.DEFAULT.ringCells() + ".");

    private static final Key<Integer> COMMANDS = Key.optional(
            "commands",
            Numbers.POSITIVE,
            "Steps of hosts' commands and players' block edits; default " + Budgets.DEFAULT.commands() + ".");

    private static final Key<String> START_SPACE =
            Key.required("space", Spaces.NAME, "A space that is not a template.");
    private static final Key<Cell> START_AT =
            Key.optional("at", Types.CELL, "This cell or the nearest standable one; default the space's start.");

    private static final Key<String> NAME = Key.withDefault("name", Types.text(1024), "Teem", "Free text.");
    private static final Key<Long> SEED = Key.withDefault(
            "seed", Numbers.wholeLong(Long.MIN_VALUE, Long.MAX_VALUE), "0", "Everything random follows from it.");
    private static final Key<Integer> TICK_RATE =
            Key.withDefault("tick_rate", Numbers.whole(1, 1000), "" + DEFAULT_TICK_RATE, "Ticks a second.");
    private static final Key<Integer> DAY_LENGTH = Key.withDefault(
            "day_length", Numbers.time(0), "20m", "Tick 0 is noon and the middle half is night; 0 stays at noon.");
    private static final Key<WorldSettings.Start> START = Key.optional(
            "start",
            new Form<>(Settings::start, START_SPACE, START_AT),
            "Where players begin without a universe; default the first public space by name.");
    private static final Key<PlayerSettings> PLAYERS = Key.withDefault(
            "players",
            new Form<>(Settings::players, SPEED, FLY, HEALTH, DAMAGE, REACH, COOLDOWN, BUILD, PVP, PET, MAX_PETS),
            "{}",
            "What every player can do.");
    private static final Key<Budgets> BUDGETS = Key.withDefault(
            "budgets",
            new Form<>(Settings::budgets, RAYS, CELLS, PATH_NODES, RING_CELLS, COMMANDS),
            "{}",
            "The work that one tick may do.");

    static final Key<Fields> KEY = Key.optional(
            "world",
            new Form<>(fields -> fields, NAME, SEED, TICK_RATE, DAY_LENGTH, START, PLAYERS, BUDGETS),
            "What holds in every space.");

    private Settings() {}

    /** Reads only the tick rate. It is needed first, since every time in the content is converted to ticks. */
    static int tickRate(Value world) {
        Node.Entry entry = world.entries().get(TICK_RATE.name());
        Integer rate =
                entry == null ? null : Abandoned.orNull(() -> TICK_RATE.type().read(world.child(entry)));
        return rate == null ? DEFAULT_TICK_RATE : rate;
    }

    static WorldSettings read(Value world, Collection<SpaceDefinition> spaces) {
        Fields fields = KEY.type().read(world);
        WorldSettings.Start start = fields.find(START);
        return new WorldSettings(
                fields.get(NAME),
                fields.get(SEED),
                fields.get(TICK_RATE),
                fields.get(DAY_LENGTH),
                start == null ? defaultStart(spaces) : start,
                fields.get(PLAYERS),
                fields.get(BUDGETS));
    }

    private static WorldSettings.@Nullable Start defaultStart(Collection<SpaceDefinition> spaces) {
        return spaces.stream()
                .filter(space -> !space.template())
                .min(Comparator.comparing((SpaceDefinition space) -> !space.isPublic())
                        .thenComparing(SpaceDefinition::name))
                .map(space -> new WorldSettings.Start(space.name(), space.start()))
                .orElse(null);
    }

    private static WorldSettings.Start start(Fields fields) {
        SpaceDefinition space = fields.scope().definition(SpaceDefinition.class, fields.get(START_SPACE));
        if (space.template()) {
            fields.fault(START_SPACE, "players cannot start in '" + space.name() + "', which is a template");
        }
        Cell at = fields.find(START_AT);
        return new WorldSettings.Start(space.name(), at == null ? space.start() : at);
    }

    private static PlayerSettings players(Fields fields) {
        return new PlayerSettings(
                fields.get(SPEED),
                fields.get(FLY),
                fields.get(HEALTH),
                fields.get(DAMAGE),
                fields.get(REACH),
                fields.get(COOLDOWN),
                fields.get(BUILD),
                fields.get(PVP),
                fields.find(PET),
                fields.get(MAX_PETS));
    }

    private static Budgets budgets(Fields fields) {
        Budgets usual = Budgets.DEFAULT;
        return new Budgets(
                fields.get(RAYS, usual.rays()),
                fields.get(CELLS, usual.cells()),
                fields.get(PATH_NODES, usual.pathNodes()),
                fields.get(RING_CELLS, usual.ringCells()),
                fields.get(COMMANDS, usual.commands()));
    }
}
