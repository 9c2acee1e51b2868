package dev.teem.server.core.command;

import dev.teem.content.Box;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.terrain.LoadPriority;

/**
 * A host command that sets every cell of a box to one block. Its batch waits until the terrain is loaded.
 *
 * @param expect the block that every cell must hold beforehand, or "" for no check
 */
public record Fill(String space, Box box, String block, String expect) implements Command {
    @Override
    public boolean prepare(Errand errand) {
        errand.charge(columnCount() - 1);
        if (!errand.filledColumns().admit(space, box)) {
            return true;
        }
        boolean known = errand.needSpace(space);
        var where = errand.spaces.find(space);
        if (where == null || !known) {
            return known;
        }
        var terrain = where.parts().terrain();
        return terrain.need(box, LoadPriority.EDIT)
                || !terrain.awaitsLoad(box)
                || !errand.commons.columns().hasRoomFor(LoadPriority.EDIT);
    }

    @Override
    public Verdict run(Errand errand) throws Refused {
        if (!errand.filledColumns().admit(space, box)) {
            throw new Refused(FilledColumns.refusal());
        }
        var where = errand.space(space);
        var terrain = where.parts().terrain();
        var filling = errand.block(block);
        Errand.needTerrainHeight(box.min().y(), box.max().y());
        errand.requireSteps(columnCount() + box.volume() / Costs.CELLS_PER_STEP);
        errand.requireTerrainMemory(LoadPriority.EDIT);
        if (errand.madeSpaces.contains(where) && !terrain.isResident(box)) {
            errand.requireSteps(columnCount() * Costs.GENERATED_COLUMN);
            terrain.generateAtOnce(box);
        }
        if (terrain.awaitsLoad(box)) {
            throw new Refused(Refusal.unavailable("The terrain of the box could not be loaded in time."));
        } else if (!terrain.isResident(box)) {
            throw new Refused("The box reaches columns that no host has supplied yet.");
        } else if (!expect.isEmpty() && !terrain.holdsOnly(box, errand.block(expect))) {
            throw new Refused("Not every cell of the box holds " + expect + ".");
        }
        errand.willSave();
        long chunks = errand.context.fills().fill(terrain, box, filling);
        errand.charge(chunks * Costs.CHUNK);
        errand.unsavedBytes += chunks * SaveBacklog.CHUNK_BYTES;
        return Result.DONE;
    }

    private long columnCount() {
        return ((box.max().x() >> 4) - (box.min().x() >> 4) + 1L)
                * ((box.max().z() >> 4) - (box.min().z() >> 4) + 1L);
    }
}
