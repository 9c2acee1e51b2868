/** Players' bodies, creatures and drops: what they are, where they are, and what changed about them in this tick. */
@NullMarked
package dev.teem.server.core.entity;

import org.jspecify.annotations.NullMarked;
