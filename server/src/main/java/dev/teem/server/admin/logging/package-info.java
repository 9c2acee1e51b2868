/** Sets up the process's log, as text or JSON, so that writing it never blocks the tick. */
@NullMarked
package dev.teem.server.admin.logging;

import org.jspecify.annotations.NullMarked;
