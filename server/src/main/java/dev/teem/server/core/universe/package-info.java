/**
 * Galaxies, sectors and orbital systems, and the search of the spawn ring for a new holding's place.
 *
 * <p>Three words are kept apart. A galaxy or sector is <em>touched</em> if the ring crosses it. A system is a
 * <em>candidate</em> if the ring crosses the system itself. It is <em>generated</em> once it has a holding, and only
 * then is it saved.
 */
@NullMarked
package dev.teem.server.core.universe;

import org.jspecify.annotations.NullMarked;
