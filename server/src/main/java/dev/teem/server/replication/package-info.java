/** Tells each client what changed in its scope. News is encoded once and shared by all who get it. Tick thread only. */
@NullMarked
package dev.teem.server.replication;

import org.jspecify.annotations.NullMarked;
