package dev.teem.server.core.space;

import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.entity.EntityChange;
import dev.teem.server.core.terrain.ChunkEdit;
import dev.teem.server.core.terrain.ColumnArrival;
import java.util.List;

/** What clients may need to hear of one space's tick. It points into the live world: read it before the next tick. */
public record SpaceChanges(
        Space space,
        List<EntityChange> entities,
        List<Hit> hits,
        List<ChunkEdit> chunks,
        List<ColumnArrival> columns) {}
