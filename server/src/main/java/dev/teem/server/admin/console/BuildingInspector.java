package dev.teem.server.admin.console;

import dev.teem.content.Plural;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Trace;
import dev.teem.server.core.building.Building;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.space.Space;
import java.util.List;

/** Explains a building and its occupants for the console's {@code why} and {@code trace} commands. */
record BuildingInspector(Space space, Building building, Clock clock) implements Inspector {
    private static final int MAX_IDS = 50;

    @Override
    public String kind() {
        return "building";
    }

    @Override
    public String why() {
        return describeState() + " (" + Plural.count(building.occupantCount(), "occupant") + ", "
                + Plural.count(building.patientCount(), "patient") + " in "
                + Plural.count(building.definition().beds(), "bed") + ", " + building.waitingCount() + " due)";
    }

    private String describeState() {
        if (building.occupantCount() + building.patientCount() == 0) {
            return "empty: nobody is inside";
        } else if (!space.view().hasSubscribers()) {
            return "asleep: nobody leaves until a player in its space subscribes";
        } else if (building.waitingCount() > 0) {
            return "queuing: the due are on hold, or wait for door_rate, the door's terrain or a block in the doorway";
        } else if (clock.isNight() && building.definition().residents() != null) {
            return "night: residents stay in until dawn";
        }
        return "holding: no timer has run out";
    }

    @Override
    public void addDetails(ConsoleReport report) {
        report.put("space", space.name())
                .put("door", building.definition().door())
                .put("first_occupants", idsOf(building.occupants()))
                .put("first_patients", idsOf(building.patients()));
    }

    private static List<Long> idsOf(List<Entity> creatures) {
        return creatures.stream().limit(MAX_IDS).map(Entity::id).toList();
    }

    @Override
    public List<Trace.Entry> decisions() {
        return building.trace().entries();
    }
}
