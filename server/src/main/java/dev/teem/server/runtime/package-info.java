/**
 * A running server. {@code Server} connects the core (the tick's code, which does no I/O) to the network, the disk and
 * the admin port, and shuts them all down again. One thread runs the {@code TickLoop}: it gathers the inputs, runs a
 * tick, and passes the output to the disk and the clients.
 */
@NullMarked
package dev.teem.server.runtime;

import org.jspecify.annotations.NullMarked;
