/**
 * The network layer, which knows nothing of the world's state. An incoming message passes through a framing decoder, is
 * validated by a {@code ProtocolHandler} on an event loop, and waits in the {@code Inbox} for the next tick. The tick's
 * output goes through the {@code Outbox} to each connection's {@code SendQueue}.
 */
@NullMarked
package dev.teem.server.net.transport;

import org.jspecify.annotations.NullMarked;
