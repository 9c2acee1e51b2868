/** The requests that a player can make. Each is a record that checks the world's state and runs itself. */
@NullMarked
package dev.teem.server.core.command.action;

import org.jspecify.annotations.NullMarked;
