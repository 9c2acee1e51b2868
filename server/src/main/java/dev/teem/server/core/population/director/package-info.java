/** Directors, which send waves of creatures at players and pace them by how hard those players are pressed. */
@NullMarked
package dev.teem.server.core.population.director;

import org.jspecify.annotations.NullMarked;
