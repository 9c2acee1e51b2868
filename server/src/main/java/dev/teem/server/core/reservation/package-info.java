/**
 * Claims, which reserve a target such as a drop or a bed for one agent so that others do not use it. Claims have
 * leases. All of a tick's requests are resolved together, so requesting first gives no advantage.
 */
@NullMarked
package dev.teem.server.core.reservation;

import org.jspecify.annotations.NullMarked;
