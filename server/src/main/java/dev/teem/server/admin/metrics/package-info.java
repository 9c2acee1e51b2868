/** The server's metrics, and the counts of a world that they are made from. */
@NullMarked
package dev.teem.server.admin.metrics;

import org.jspecify.annotations.NullMarked;
