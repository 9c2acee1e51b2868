/**
 * A running server. {@code Server} assembles the core and its edges and takes them apart again. One thread runs the
 * {@code TickLoop}: it gathers the inputs, steps the core, and hands the changes to the disk and to the clients.
 */
@NullMarked
package dev.teem.server.runtime;

import org.jspecify.annotations.NullMarked;
