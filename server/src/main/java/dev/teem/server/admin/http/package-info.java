/** The HTTP plumbing of the admin port: connections, routes, tokens, requests and responses. */
@NullMarked
package dev.teem.server.admin.http;

import org.jspecify.annotations.NullMarked;
