/** Items: the players' inventories, and drops from their making to their delivery or decay. */
@NullMarked
package dev.teem.server.core.inventory;

import org.jspecify.annotations.NullMarked;
