/**
 * Buildings and carriers, the containers that hold creatures out of the world. This package tracks their occupants and
 * hospital beds, and decides when and where each occupant leaves.
 */
@NullMarked
package dev.teem.server.core.building;

import org.jspecify.annotations.NullMarked;
