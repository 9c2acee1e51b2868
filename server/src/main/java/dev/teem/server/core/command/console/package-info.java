/** The commands that only the operator's console gives. */
@NullMarked
package dev.teem.server.core.command.console;

import org.jspecify.annotations.NullMarked;
