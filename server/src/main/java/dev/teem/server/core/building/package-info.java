/** Buildings and carriers: who is inside, in which bed, and on which pass they step out. */
@NullMarked
package dev.teem.server.core.building;

import org.jspecify.annotations.NullMarked;
