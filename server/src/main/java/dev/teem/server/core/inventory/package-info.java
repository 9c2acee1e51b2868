/** Items: the players' inventories, and the drops that lie in the world until they are delivered or decay. */
@NullMarked
package dev.teem.server.core.inventory;

import org.jspecify.annotations.NullMarked;
