/**
 * Creature AI. A creature's behavior is an ordered list of goals, of which it runs one at a time, and only when it is
 * woken, for example by a timer, the end of a walk or a hit. This package wakes creatures and selects their goals. The
 * goals themselves are in {@link dev.teem.server.core.behavior.goal}.
 */
@NullMarked
package dev.teem.server.core.behavior;

import org.jspecify.annotations.NullMarked;
