/** Runs a world with scripted players, without sockets or a disk, and reports how it filled. A seed gives one report. */
@NullMarked
package dev.teem.server.simulate;

import org.jspecify.annotations.NullMarked;
