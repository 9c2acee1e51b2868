/**
 * The entities of a space, which are avatars, creatures and drops: their state, their positions, and what changed about
 * them in this tick.
 */
@NullMarked
package dev.teem.server.core.entity;

import org.jspecify.annotations.NullMarked;
