package dev.teem.server.map;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.teem.content.Plural;
import dev.teem.content.Rule;
import dev.teem.server.core.World;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.building.Building;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.population.Breeder;
import dev.teem.server.core.population.Cycle;
import dev.teem.server.core.population.Director;
import dev.teem.server.core.population.Ledger;
import dev.teem.server.core.population.Origin;
import dev.teem.server.core.population.Spawner;
import dev.teem.server.core.reservation.ClaimKey;
import dev.teem.server.core.space.Parts;
import dev.teem.server.core.space.Space;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Builds the {@link Dossier} that the live map shows for a spawner, director, building or entity in one space. For the
 * tick thread only.
 */
final class Dossiers {
    private static final int MOST_LISTED = 12;

    /** Identifies what to inspect: an entity by its id, and anything else by its name within the space. */
    record Subject(String kind, String name) {
        private static final Set<String> KINDS = Set.of("spawner", "director", "building", "entity");

        static Subject of(Query query) {
            String kind = query.request().parameter("kind");
            if (!KINDS.contains(kind)) {
                throw Query.declined("The parameter kind must be spawner, director, building or entity.");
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
    private final Space space;
    private final Parts parts;

    Dossiers(World world, Space space) {
        this.clock = world.commons().clock();
        this.space = space;
        this.parts = space.parts();
    }

    /**
     * Builds the view of a subject. Subjects can disappear while the inspector is open, so a missing one gets a view
     * that says so.
     */
    Dossier on(Subject subject) {
        String name = subject.name();
        Object found = switch (subject.kind()) {
            case "spawner" -> parts.population().spawners().find(name);
            case "director" -> parts.population().directors().get(name);
            case "building" -> parts.buildings().find(name);
            default -> parts.entities().find(Long.parseLong(name));
        };
        if (found instanceof Spawner spawner) {
            return onSpawner(spawner);
        } else if (found instanceof Director director) {
            return onDirector(director);
        } else if (found instanceof Building building) {
            return onBuilding(building);
        } else if (found instanceof Entity entity) {
            return onEntity(entity);
        }
        return new Dossier(name, subject.kind(), "gone: it is not in this space");
    }

    private Dossier onSpawner(Spawner spawner) {
        var dossier = new Dossier(
                space.keyOf(spawner.name()),
                "spawner",
                parts.population().spawners().why(spawner));
        var placement = spawner.placement();
        if (placement != null) {
            var definition = placement.spawner();
            dossier.add("Definition", definition.name() + ", " + words(definition.policy()));
            dossier.add("Takes a turn", "every " + seconds(definition.cadenceTicks()));
            addRules(dossier, spawner, definition.rules());
        }
        return withLedger(dossier, spawner);
    }

    private Dossier onDirector(Director director) {
        var cycles = director.cycles();
        String why = cycles.isEmpty()
                ? "idle: no player is in its space"
                : cycles.stream()
                        .limit(MOST_LISTED)
                        .map(cycle -> describe(director, cycle))
                        .collect(joining("; "));
        var dossier = new Dossier(space.keyOf(director.name()), "director", why);
        addRules(dossier, director, director.definition().rules());
        return withLedger(dossier, director);
    }

    private static String describe(Director director, Cycle cycle) {
        return words(cycle.phase()) + ": intensity " + Math.round(100 * cycle.intensity()) + "%, "
                + director.countOf(cycle) + " of " + director.maxAlive() + " alive for a group of "
                + cycle.players().size();
    }

    private static void addRules(Dossier dossier, Breeder breeder, List<Rule> rules) {
        double total = rules.stream().mapToDouble(Rule::weight).sum();
        for (var rule : rules) {
            long made = breeder.ledger().spawnsByRule().getOrDefault(rule.name(), 0L);
            dossier.add("Rule " + rule.name(), Math.round(100 * rule.weight() / total) + "% of draws, made " + made);
        }
    }

    private static Dossier withLedger(Dossier dossier, Breeder breeder) {
        dossier.setRejections(breeder.ledger().rejections());
        dossier.addTrace(breeder.ledger().trace().entries());
        return dossier;
    }

    private Dossier onBuilding(Building building) {
        var definition = building.definition();
        var occupants = building.occupants();
        var patients = building.patients();
        String why = (occupants.isEmpty() && patients.isEmpty() ? "empty: " : "occupied: ") + occupants.size()
                + " inside, " + patients.size() + " in beds, " + building.waiting() + " waiting for the door";
        var dossier = new Dossier(space.keyOf(building.name()), definition.beds() > 0 ? "hospital" : "building", why);
        dossier.add("Door", definition.door());
        dossier.add("Beds", definition.beds());
        occupants.stream().limit(MOST_LISTED).forEach(inside -> link(dossier, "Occupant", inside.id()));
        patients.stream().limit(MOST_LISTED).forEach(inside -> link(dossier, "Patient", inside.id()));
        dossier.addTrace(building.trace().entries());
        return dossier;
    }

    private Dossier onEntity(Entity entity) {
        var dossier = new Dossier(titleOf(entity), words(entity.kind()) + " " + entity.id(), whyOf(entity));
        dossier.add("At", parts.entities().positionOf(entity).cell());
        if (entity.isCreature() || entity.isPlayer()) {
            dossier.add("Health", entity.health() + " of " + entity.stats().maxHealth());
        }
        var origin = parts.population().census().originOf(entity);
        if (origin != null) {
            addOrigin(dossier, entity, origin);
        }
        if (entity.owner() != 0) {
            link(dossier, "Owner", entity.owner());
        }
        addClaims(dossier, entity);
        entity.attributes().forEach((key, value) -> dossier.add(key, new String(value.toArray(), UTF_8)));
        return dossier;
    }

    private String whyOf(Entity entity) {
        if (entity.isPlayer()) {
            return entity.isAlive() ? "playing: no spawner makes a creature where they can see it" : "dead";
        } else if (!entity.isCreature()) {
            return "dropped: a stack of " + entity.count();
        } else if (!entity.isAlive()) {
            return "dead: its corpse will decay";
        }
        var stay = parts.lodgings().stayOf(entity);
        if (stay != null) {
            long left = Math.max(0, stay.deadlineTick() - clock.now());
            return "inside: " + (stay.hold() ? "on hold" : "due to step out in " + seconds(left));
        }
        String fate = entity.tenure().isBanded() ? "the despawn bands apply" : "no despawn band applies";
        return parts.minds().describe(entity) + ": " + entity.activity() + "; it is " + words(entity.tenure()) + ", so "
                + fate;
    }

    private void addOrigin(Dossier dossier, Entity creature, Origin origin) {
        var breeder = origin.breeder();
        if (breeder != null) {
            String kind = breeder instanceof Director ? "director" : "spawner";
            dossier.link("Made by", breeder.name(), new Subject(kind, breeder.name()));
            dossier.addTrace(breeder.ledger().trace().entries().stream()
                    .filter(entry -> entry.decision() instanceof Ledger.Change change && change.id() == creature.id())
                    .toList());
        }
        if (!origin.rule().isEmpty()) {
            dossier.add("Rule", origin.rule());
            dossier.add("Age", seconds(clock.now() - origin.bornTick()));
        }
        if (origin.player() != 0) {
            link(dossier, "Counts against", origin.player());
        }
    }

    private void addClaims(Dossier dossier, Entity entity) {
        var reservations = parts.reservations();
        reservations.heldBy(entity.id()).stream()
                .limit(MOST_LISTED)
                .forEach(claim -> dossier.add("Holds", claim.key()));
        reservations.holdersOf(ClaimKey.whole(entity.id())).stream()
                .limit(MOST_LISTED)
                .forEach(holder -> link(dossier, "Claimed by", holder));
        var trace = reservations.traceOf(entity.id());
        if (trace != null) {
            dossier.addTrace(trace.entries());
        }
    }

    private void link(Dossier dossier, String label, long id) {
        var entity = parts.entities().find(id);
        dossier.link(label, entity == null ? "entity " + id : titleOf(entity), Subject.entity(id));
    }

    private static String titleOf(Entity entity) {
        return entity.name().isEmpty() ? (entity.variant() + " " + entity.type()).strip() : entity.name();
    }

    private String seconds(long ticks) {
        return ticks < clock.tickRate()
                ? Plural.count(ticks, "tick")
                : Math.round((double) ticks / clock.tickRate()) + " s";
    }

    private static String words(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
