/** The places where fighting creatures stand, which keep them from standing in each other. */
@NullMarked
package dev.teem.server.core.behavior.place;

import org.jspecify.annotations.NullMarked;
