/**
 * Everything that reaches the simulation from outside: the inputs of a tick, player actions, and the commands of hosts
 * (the studio's game logic) and operators. Each action and command is a record that runs itself. The network and
 * console code have already checked its form, its size and the sender's role, so this package checks only whether the
 * state of the world allows it.
 */
@NullMarked
package dev.teem.server.core.command;

import org.jspecify.annotations.NullMarked;
