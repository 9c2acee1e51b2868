package dev.teem.server.map;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.teem.content.Plural;
import dev.teem.content.SpawnRule;
import dev.teem.content.Zone;
import dev.teem.server.core.World;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.building.Building;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.population.cap.SpawnOrigin;
import dev.teem.server.core.population.cap.SpawnSource;
import dev.teem.server.core.population.director.Director;
import dev.teem.server.core.population.director.PacingCycle;
import dev.teem.server.core.population.search.SpawnLog;
import dev.teem.server.core.population.spawner.Spawner;
import dev.teem.server.core.reservation.ClaimKey;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.SpaceView;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Builds the {@link InspectorView} that the live map shows for a spawner, director (a sender of waves), building, zone
 * or entity in one space. For the tick thread only.
 */
final class InspectorViewBuilder {
    private static final int MAX_LISTED = 12;

    /** Identifies what to inspect: an entity by its id, and anything else by its name within the space. */
    record Subject(String kind, String name) {
        private static final Set<String> KINDS = Set.of("spawner", "director", "building", "zone", "entity");

        static Subject of(Query query) {
            String kind = query.request().parameter("kind");
            if (!KINDS.contains(kind)) {
                throw Query.declined("The parameter kind must be spawner, director, building, zone or entity.");
            }
            return kind.equals("entity")
                    ? entity(query.number("name", 0, Long.MAX_VALUE))
                    : new Subject(kind, query.request().parameter("name"));
        }

        static Subject entity(long id) {
            return new Subject("entity", Long.toString(id));
        }
    }

    private final Clock clock;
    private final Map<String, Zone> zones;
    private final Space space;
    private final SpaceView spaceView;

    InspectorViewBuilder(World world, Space space) {
        this.clock = world.services().clock();
        this.zones = world.content().zones();
        this.space = space;
        this.spaceView = space.view();
    }

    /**
     * Builds the view of a subject. Subjects can disappear while the inspector is open, so a missing one gets a view
     * that says so.
     */
    InspectorView build(Subject subject) {
        String name = subject.name();
        Object found = switch (subject.kind()) {
            case "spawner" -> spaceView.findSpawner(name);
            case "director" -> spaceView.findDirector(name);
            case "building" -> spaceView.findBuilding(name);
            case "zone" -> zones.get(name);
            default -> spaceView.findEntity(Long.parseLong(name));
        };
        if (found instanceof Spawner spawner) {
            return spawnerView(spawner);
        } else if (found instanceof Director director) {
            return directorView(director);
        } else if (found instanceof Building building) {
            return buildingView(building);
        } else if (found instanceof Zone zone
                && zone.space().equals(space.definition().name())) {
            return zoneView(zone);
        } else if (found instanceof Entity entity) {
            return entityView(entity);
        }
        return new InspectorView(name, subject.kind(), "gone: it is not in this space");
    }

    private InspectorView spawnerView(Spawner spawner) {
        var view = new InspectorView(space.keyOf(spawner.name()), "spawner", spaceView.describeState(spawner));
        var placement = spawner.placement();
        if (placement != null) {
            var definition = placement.spawner();
            view.add("Definition", definition.name() + ", " + labelOf(definition.policy()));
            view.add("Takes a turn", "every " + seconds(definition.cadenceTicks()));
            addRules(view, spawner, definition.rules());
        }
        return withSpawnLog(view, spawner);
    }

    private InspectorView directorView(Director director) {
        var cycles = director.cycles();
        String why = cycles.isEmpty()
                ? "idle: no player is in its space"
                : cycles.stream()
                        .limit(MAX_LISTED)
                        .map(cycle -> describe(director, cycle))
                        .collect(joining("; "));
        var view = new InspectorView(space.keyOf(director.name()), "director", why);
        addRules(view, director, director.definition().rules());
        return withSpawnLog(view, director);
    }

    private static String describe(Director director, PacingCycle cycle) {
        return labelOf(cycle.phase()) + ": intensity " + Math.round(100 * cycle.intensity()) + "%, "
                + director.countOf(cycle) + " of " + director.maxAlive() + " alive for a group of "
                + cycle.players().size();
    }

    private static void addRules(InspectorView view, SpawnSource source, List<SpawnRule> rules) {
        double total = rules.stream().mapToDouble(SpawnRule::weight).sum();
        for (var rule : rules) {
            long spawns = source.spawnLog().spawnsByRule().getOrDefault(rule.name(), 0L);
            view.add("Rule " + rule.name(), Math.round(100 * rule.weight() / total) + "% of draws, made " + spawns);
        }
    }

    private static InspectorView withSpawnLog(InspectorView view, SpawnSource source) {
        view.setRejections(source.spawnLog().rejections());
        view.addTrace(source.spawnLog().trace().entries());
        return view;
    }

    private InspectorView buildingView(Building building) {
        var definition = building.definition();
        var occupants = building.occupants();
        var patients = building.patients();
        String why = (occupants.isEmpty() && patients.isEmpty() ? "empty: " : "occupied: ") + occupants.size()
                + " inside, " + patients.size() + " in beds, " + building.waitingCount() + " waiting for the door";
        var view =
                new InspectorView(space.keyOf(building.name()), definition.beds() > 0 ? "hospital" : "building", why);
        view.add("Door", definition.door());
        view.add("Beds", definition.beds());
        occupants.stream().limit(MAX_LISTED).forEach(inside -> link(view, "Occupant", inside.id()));
        patients.stream().limit(MAX_LISTED).forEach(inside -> link(view, "Patient", inside.id()));
        view.addTrace(building.trace().entries());
        return view;
    }

    private InspectorView zoneView(Zone zone) {
        var inside = spaceView.players().stream()
                .filter(player -> zone.box().contains(player.feet().cell()))
                .toList();
        String why = inside.isEmpty()
                ? "empty: no player is inside"
                : "occupied: " + Plural.count(inside.size(), "player") + " inside";
        var view = new InspectorView(space.keyOf(zone.name()), "zone", why);
        view.add("From", zone.box().min());
        view.add("To", zone.box().max());
        view.add("PvP", describeRule(zone.pvp()));
        view.add("Building", describeRule(zone.build()));
        inside.stream().limit(MAX_LISTED).forEach(player -> link(view, "Player", player.id()));
        return view;
    }

    private static String describeRule(@Nullable Boolean allowed) {
        return allowed == null ? "not decided by this zone" : allowed ? "allowed" : "forbidden";
    }

    private InspectorView entityView(Entity entity) {
        var view = new InspectorView(titleOf(entity), labelOf(entity.kind()) + " " + entity.id(), whyOf(entity));
        view.add("At", entity.positionAt(clock.now()).cell());
        if (entity.isCreature() || entity.isPlayer()) {
            view.add("Health", entity.health() + " of " + entity.stats().maxHealth());
        }
        if (entity.isCreature()) {
            addBehavior(view, entity);
        }
        entity.effects()
                .forEach((name, effect) ->
                        view.add("Effect " + name, seconds(Math.max(0, effect.endTick() - clock.now())) + " left"));
        var origin = spaceView.originOf(entity);
        if (origin != null) {
            addOrigin(view, entity, origin);
        }
        if (entity.owner() != 0) {
            link(view, "Owner", entity.owner());
        }
        addClaims(view, entity);
        entity.attributes().forEach((key, value) -> view.add(key, new String(value.toArray(), UTF_8)));
        return view;
    }

    private void addBehavior(InspectorView view, Entity creature) {
        String faction = spaceView.factionOf(creature);
        if (!faction.isEmpty()) {
            view.add("Faction", faction);
        }
        var goals = spaceView.goalsOf(creature);
        view.add("Goal", goals.running());
        var target = spaceView.targetOf(creature);
        if (target != null) {
            link(view, "Target", target.id());
            view.setTarget(target.id());
        }
        if (!goals.threat().isEmpty()) {
            view.add("Threat", goals.threat());
        }
        if (!creature.activity().equals(Entity.IDLE)) {
            view.add("Activity", creature.activity());
        }
        view.addTrace(spaceView.goalChangesOf(creature.id()));
    }

    private String whyOf(Entity entity) {
        if (entity.isPlayer()) {
            return entity.isAlive() ? "playing: no spawner makes a creature where they can see it" : "dead";
        } else if (!entity.isCreature()) {
            return "dropped: a stack of " + entity.count();
        } else if (!entity.isAlive()) {
            return "dead: its corpse will decay";
        }
        var occupancyRecord = spaceView.occupancyOf(entity);
        if (occupancyRecord != null) {
            long left = Math.max(0, occupancyRecord.deadlineTick() - clock.now());
            return "inside: " + (occupancyRecord.hold() ? "on hold" : "due to step out in " + seconds(left));
        }
        String despawnNote = entity.policy().canDespawn() ? "the despawn bands apply" : "no despawn band applies";
        String goal = spaceView.runningGoalOf(entity);
        String goalNote = goal == null ? "runs no goal" : "runs the goal " + goal;
        return spaceView.describeBehavior(entity) + ": " + goalNote + "; it is " + labelOf(entity.policy()) + ", so "
                + despawnNote;
    }

    private void addOrigin(InspectorView view, Entity creature, SpawnOrigin origin) {
        var source = origin.source();
        if (source != null) {
            String kind = source instanceof Director ? "director" : "spawner";
            view.link("Made by", source.name(), new Subject(kind, source.name()));
            view.addTrace(source.spawnLog().trace().entries().stream()
                    .filter(entry ->
                            entry.decision() instanceof SpawnLog.SpawnOrLoss change && change.id() == creature.id())
                    .toList());
        }
        if (!origin.rule().isEmpty()) {
            view.add("Rule", origin.rule());
            view.add("Age", seconds(clock.now() - origin.spawnTick()));
        }
        if (origin.player() != 0) {
            link(view, "Counts against", origin.player());
        }
    }

    private void addClaims(InspectorView view, Entity entity) {
        spaceView.claimsHeldBy(entity.id()).stream().limit(MAX_LISTED).forEach(claim -> view.add("Holds", claim.key()));
        spaceView.holdersOf(ClaimKey.whole(entity.id())).stream()
                .limit(MAX_LISTED)
                .forEach(holder -> link(view, "Claimed by", holder));
        view.addTrace(spaceView.claimDecisionsOf(entity.id()));
    }

    private void link(InspectorView view, String label, long id) {
        var entity = spaceView.findEntity(id);
        view.link(label, entity == null ? "entity " + id : titleOf(entity), Subject.entity(id));
    }

    private static String titleOf(Entity entity) {
        return entity.name().isEmpty() ? (entity.variant() + " " + entity.type()).strip() : entity.name();
    }

    private String seconds(long ticks) {
        return ticks < clock.tickRate()
                ? Plural.count(ticks, "tick")
                : Math.round((double) ticks / clock.tickRate()) + " s";
    }

    private static String labelOf(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
