/** Spaces: each wires the parts below it and owns their state. Also which spaces are loaded, and which are awake. */
@NullMarked
package dev.teem.server.core.space;

import org.jspecify.annotations.NullMarked;
