/**
 * The core: the deterministic simulation. It works like a function from the world and one tick's inputs to the next
 * world and that tick's output. One thread runs it, and it reads no clock, socket or disk.
 *
 * <p>{@link dev.teem.server.core.Tick} runs the phases in order, and {@link dev.teem.server.core.World} creates and
 * connects the systems.
 */
@NullMarked
package dev.teem.server.core;

import org.jspecify.annotations.NullMarked;
