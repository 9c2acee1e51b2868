/** How a creature fights a target once it has one: chasing, taking a place, striking and evading. */
@NullMarked
package dev.teem.server.core.behavior.fight;

import org.jspecify.annotations.NullMarked;
