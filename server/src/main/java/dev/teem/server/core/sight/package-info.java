/** The players' eyes, and whether any of them sees a body. Every doubt is settled as "seen". */
@NullMarked
package dev.teem.server.core.sight;

import org.jspecify.annotations.NullMarked;
