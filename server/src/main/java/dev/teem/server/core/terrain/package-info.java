/** The voxels of a space: how they are generated, which are in memory, and what rays and light make of them. */
@NullMarked
package dev.teem.server.core.terrain;

import org.jspecify.annotations.NullMarked;
