package dev.teem.server.core.space;

import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.entity.EntityChange;
import dev.teem.server.core.terrain.ChunkEdit;
import dev.teem.server.core.terrain.ColumnArrival;
import java.util.List;

/**
 * The changes to one space in one tick, from which the clients' frames are built. It refers to live objects of the
 * world, so it must be read before the next tick.
 *
 * @param chunks the edits to terrain
 * @param columns the terrain columns that came into memory
 */
public record SpaceChanges(
        Space space,
        List<EntityChange> entities,
        List<Hit> hits,
        List<ChunkEdit> chunks,
        List<ColumnArrival> columns) {}
