package dev.teem.server.core.navigation;

import dev.teem.server.core.entity.Entity;

/**
 * A walk or a stroll is over.
 *
 * @param reached false for a walk that proved impossible and for a stroll that was cut short on the way
 */
public record WalkEnd(Entity walker, boolean reached) {}
