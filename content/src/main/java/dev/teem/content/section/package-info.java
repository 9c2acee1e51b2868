/**
 * One class for each section of the content YAML, with its keys, defaults, bounds, descriptions and checks.
 * {@link dev.teem.content.section.WorldFormat} reads the sections in order.
 */
@NullMarked
package dev.teem.content.section;

import org.jspecify.annotations.NullMarked;
