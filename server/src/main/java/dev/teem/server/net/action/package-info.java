/** Checks each player action, and translates it from Protobuf to the action that the tick runs. */
@NullMarked
package dev.teem.server.net.action;

import org.jspecify.annotations.NullMarked;
