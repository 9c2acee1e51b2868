/**
 * Claims, which reserve a target such as a drop or a bed for one entity, the holder, so that others do not use it. A
 * claim lasts for a time, its lease, unless it is renewed. All of a tick's requests are resolved together, so
 * requesting first gives no advantage.
 */
@NullMarked
package dev.teem.server.core.reservation;

import org.jspecify.annotations.NullMarked;
