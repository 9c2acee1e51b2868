package dev.teem.server.core.terrain;

import dev.teem.server.core.base.SavedRecord;

/**
 * The saved record of a terrain column (the chunks on 16 by 16 blocks of ground) that has been edited. Its coordinates
 * count columns, not blocks.
 *
 * @param editedMask has bit {@code 1 << chunkY} for each chunk to store; the others can be generated again
 */
public record SavedColumn(String space, int columnX, int columnZ, int editedMask, Column column)
        implements SavedRecord {}
