/** Conditions on where a creature may spawn and which variant it is, tested against the facts of one cell. */
@NullMarked
package dev.teem.content.condition;

import org.jspecify.annotations.NullMarked;
