/**
 * The Java client, and Teem's only public Java API.
 *
 * <p>{@link dev.teem.client.TeemClient} connects to a server as a player, an observer or a host.
 * {@link dev.teem.client.Scope} is its copy of the world, and also works alone on recorded messages. The messages
 * themselves are in {@code dev.teem.protocol.v1}.
 */
@NullMarked
package dev.teem.client;

import org.jspecify.annotations.NullMarked;
