/** What every part of the core stands on: the clock, ids, geometry, budgets, timers and the journal. */
@NullMarked
package dev.teem.server.core.base;

import org.jspecify.annotations.NullMarked;
