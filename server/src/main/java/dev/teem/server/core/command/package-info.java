/**
 * Everything that reaches the core from outside: the inputs of a tick, players' acts, and the commands of hosts and
 * operators. Each act and command is one record that knows how to carry itself out. The edges have already checked form,
 * size and role; what is checked here is whether the world allows it.
 */
@NullMarked
package dev.teem.server.core.command;

import org.jspecify.annotations.NullMarked;
