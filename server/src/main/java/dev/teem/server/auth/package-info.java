/**
 * Authentication and roles. A client is identified by a token that this server signed, by an external identity
 * provider's token, or by a guest name.
 */
@NullMarked
package dev.teem.server.auth;

import org.jspecify.annotations.NullMarked;
