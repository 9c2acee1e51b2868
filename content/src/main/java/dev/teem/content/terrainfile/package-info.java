/**
 * Decodes MagicaVoxel, Sponge and PNG terrain files. Memory stays bounded, whatever size a file claims or inflates to.
 * A bad file causes an {@code IOException} whose message is worded to follow the file's name, such as "is truncated".
 */
@NullMarked
package dev.teem.content.terrainfile;

import org.jspecify.annotations.NullMarked;
