/**
 * The interfaces for finding routes across terrain, starting with {@code Pathfinder}, and the values that they take
 * and return.
 */
@NullMarked
package dev.teem.server.core.geometry.path;

import org.jspecify.annotations.NullMarked;
