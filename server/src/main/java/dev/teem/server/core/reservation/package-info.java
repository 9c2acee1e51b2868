/** Who may use what: claims with leases, settled in one pass a tick so that nobody wins by asking first. */
@NullMarked
package dev.teem.server.core.reservation;

import org.jspecify.annotations.NullMarked;
