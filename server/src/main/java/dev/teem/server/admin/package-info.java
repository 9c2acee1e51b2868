/**
 * What an operator sees of a server: the admin port with its health checks, metrics and console, and the log. It
 * reaches the world only through a {@link dev.teem.server.admin.Desk}.
 */
@NullMarked
package dev.teem.server.admin;

import org.jspecify.annotations.NullMarked;
