/**
 * The basic types that the whole simulation uses: the clock, ids, geometry, random numbers, work budgets, timers and
 * the tracking of unsaved changes.
 */
@NullMarked
package dev.teem.server.core.base;

import org.jspecify.annotations.NullMarked;
