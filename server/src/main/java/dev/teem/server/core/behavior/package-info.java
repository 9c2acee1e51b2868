/**
 * What creatures do. Each has a mind that sleeps until a timer, the end of a walk or a blow wakes it. A new behavior is one
 * class and one line in {@link dev.teem.server.core.behavior.Behaviors}.
 */
@NullMarked
package dev.teem.server.core.behavior;

import org.jspecify.annotations.NullMarked;
