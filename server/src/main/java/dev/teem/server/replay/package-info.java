/**
 * Records a run as its starting state and its inputs, and runs it again. A recording is gzipped lines of JSON, and is for
 * the version of Teem that made it.
 */
@NullMarked
package dev.teem.server.replay;

import org.jspecify.annotations.NullMarked;
