/** The sections of the content format: each one's keys, defaults, bounds and descriptions, and its checks. */
@NullMarked
package dev.teem.content.section;

import org.jspecify.annotations.NullMarked;
