/**
 * The sockets. A message comes in through a framing decoder, is checked by its {@code Session} on an event loop, and
 * waits in the {@code Inbox} for the tick. What the tick has to say goes through the {@code Outbox} to each
 * connection's {@code Backlog}. Nothing here knows the world.
 */
@NullMarked
package dev.teem.server.net;

import org.jspecify.annotations.NullMarked;
