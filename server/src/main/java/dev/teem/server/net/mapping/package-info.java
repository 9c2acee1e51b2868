/** Converts the value types that many messages share, such as positions and refusals, to and from Protobuf. */
@NullMarked
package dev.teem.server.net.mapping;

import org.jspecify.annotations.NullMarked;
