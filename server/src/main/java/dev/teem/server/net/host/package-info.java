/**
 * Checks each command from a host (the studio's game logic), and translates it from Protobuf to the command that the
 * tick runs.
 */
@NullMarked
package dev.teem.server.net.host;

import org.jspecify.annotations.NullMarked;
