/**
 * Decodes MagicaVoxel, Sponge and PNG files, in bounded memory whatever they claim or inflate to. A bad file gives an
 * {@code IOException} whose message reads on from the file's name, such as "is truncated".
 */
@NullMarked
package dev.teem.content.terrainfile;

import org.jspecify.annotations.NullMarked;
