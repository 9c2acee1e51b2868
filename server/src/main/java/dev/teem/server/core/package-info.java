/**
 * The core is a function: the world and one tick's inputs give the next world and its changes. One thread runs it, and it
 * reads no clock, socket or disk. {@link dev.teem.server.core.Tick} lists the phases; {@link dev.teem.server.core.World}
 * wires the parts.
 */
@NullMarked
package dev.teem.server.core;

import org.jspecify.annotations.NullMarked;
