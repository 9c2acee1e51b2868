/**
 * The {@code teem simulate} command. It runs a world with scripted players, without sockets or a disk, and reports how
 * the world filled with creatures. The same seed always gives the same report.
 */
@NullMarked
package dev.teem.server.tools.simulate;

import org.jspecify.annotations.NullMarked;
