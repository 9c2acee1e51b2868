/** Who is asking and what they may do: roles, the server's own tokens, an identity provider's, and guests. */
@NullMarked
package dev.teem.server.auth;

import org.jspecify.annotations.NullMarked;
