package dev.teem.server.admin;

import dev.teem.content.Plural;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Trace;
import dev.teem.server.core.building.Building;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.space.Space;
import java.util.List;

/** Explains a building and its occupants for the console's {@code why} and {@code trace} commands. */
record BuildingCase(Space space, Building building, Clock clock) implements Case {
    private static final int MOST_IDS = 50;

    @Override
    public String kind() {
        return "building";
    }

    @Override
    public String why() {
        return verdict() + " (" + Plural.count(building.occupantCount(), "occupant") + ", "
                + Plural.count(building.patientCount(), "patient") + " in "
                + Plural.count(building.definition().beds(), "bed") + ", " + building.waiting() + " due)";
    }

    private String verdict() {
        if (building.occupantCount() + building.patientCount() == 0) {
            return "empty: nobody is inside";
        } else if (!space.parts().interest().hasSubscribers()) {
            return "asleep: nobody leaves until a player in its space subscribes";
        } else if (building.waiting() > 0) {
            return "queuing: the due are on hold, or wait for door_rate, the door's terrain or a block in the doorway";
        } else if (clock.isNight() && building.definition().residents() != null) {
            return "night: residents stay in until dawn";
        }
        return "holding: no timer has run out";
    }

    @Override
    public void addDetails(Report report) {
        report.put("space", space.name())
                .put("door", building.definition().door())
                .put("first_occupants", idsOf(building.occupants()))
                .put("first_patients", idsOf(building.patients()));
    }

    private static List<Long> idsOf(List<Entity> creatures) {
        return creatures.stream().limit(MOST_IDS).map(Entity::id).toList();
    }

    @Override
    public List<Trace.Entry> decisions() {
        return building.trace().entries();
    }
}
