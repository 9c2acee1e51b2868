/**
 * Creature AI. Each creature has an {@code Agent} whose behavior runs only when it is woken, for example by a timer,
 * the end of a walk or a hit. To add a behavior, write one class and add one line to
 * {@link dev.teem.server.core.behavior.Behaviors}.
 */
@NullMarked
package dev.teem.server.core.behavior;

import org.jspecify.annotations.NullMarked;
