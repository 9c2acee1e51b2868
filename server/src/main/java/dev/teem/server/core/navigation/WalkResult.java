package dev.teem.server.core.navigation;

import dev.teem.server.core.entity.Entity;

/**
 * Reports that an entity's walk has ended.
 *
 * @param reached false if no path was found, if the walk ended at the nearest reachable point, or if a straight walk was cut short on the way
 */
public record WalkResult(Entity walker, boolean reached) {}
