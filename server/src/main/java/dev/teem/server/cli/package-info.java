/** The command line: {@link dev.teem.server.Teem} and one class for each of its commands. */
@NullMarked
package dev.teem.server.cli;

import org.jspecify.annotations.NullMarked;
