/**
 * Sends each client what changed in its scope, which is the entities in the regions that it subscribes to. Also streams
 * terrain to clients and events to hosts (the studio's game logic). A change is encoded once, and the bytes are shared
 * by all clients that receive it. Tick thread only.
 */
@NullMarked
package dev.teem.server.replication;

import org.jspecify.annotations.NullMarked;
