/** Players without people: real clients that walk, look about and hunt, for the demo and for load. */
@NullMarked
package dev.teem.server.bots;

import org.jspecify.annotations.NullMarked;
