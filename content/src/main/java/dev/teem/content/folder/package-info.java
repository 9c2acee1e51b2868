/** Where a world's files come from: a folder on disk, or memory. */
@NullMarked
package dev.teem.content.folder;

import org.jspecify.annotations.NullMarked;
