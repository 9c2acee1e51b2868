/**
 * Records a run as its starting state and its inputs, and replays it. A recording is a gzipped file of JSON lines, and
 * is meant for the version of Teem that made it.
 */
@NullMarked
package dev.teem.server.replay;

import org.jspecify.annotations.NullMarked;
