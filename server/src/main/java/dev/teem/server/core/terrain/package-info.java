/**
 * The voxel terrain of a space: generating it, loading and evicting its columns, editing it, casting rays through it
 * and computing light levels.
 */
@NullMarked
package dev.teem.server.core.terrain;

import org.jspecify.annotations.NullMarked;
