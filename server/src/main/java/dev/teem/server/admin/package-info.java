/**
 * The operator's interface to a server: logging, and the HTTP admin port with its health checks, metrics and console.
 * This package reaches the world only through a {@link dev.teem.server.admin.world.WorldHandle}.
 */
@NullMarked
package dev.teem.server.admin;

import org.jspecify.annotations.NullMarked;
